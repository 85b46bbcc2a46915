/** Cohort's commands. */
module org.cohortmpi.launcher {
  requires info.picocli;
  requires jdk.compiler;
  requires org.cohortmpi;
  requires static org.jspecify;

  exports cohort.launcher;
}
