/** Runs a JUnit test method on several ranks. */
module org.cohortmpi.junit {
  requires transitive org.cohortmpi;
  requires transitive org.junit.jupiter.api;
  requires static org.jspecify;

  exports cohort.junit;

  opens cohort.junit to
      org.junit.platform.commons;
}
