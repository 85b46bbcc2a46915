/** MPJ Express's API, on Cohort. */
module org.cohortmpi.mpj {
  requires transitive org.cohortmpi;
  requires static org.jspecify;

  exports mpi;
  exports mpjbuf;
}
