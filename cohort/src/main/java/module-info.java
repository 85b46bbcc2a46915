/** MPI 5.0, written in Java. Start at {@link cohort.Mpi}. */
@SuppressWarnings("module") // The launcher is built later.
module org.cohortmpi {
  requires jdk.jfr;
  requires jdk.management;
  requires jdk.net;
  requires static org.jspecify;

  exports cohort;
  exports cohort.internal.job to
      org.cohortmpi.launcher;
  exports cohort.internal.job.launch to
      org.cohortmpi.launcher;
  exports cohort.internal.os to
      org.cohortmpi.launcher;
  exports cohort.internal.settings to
      org.cohortmpi.launcher;
}
