/** Open MPI's Java API, on Cohort. */
module org.cohortmpi.openmpi {
  requires transitive org.cohortmpi;
  requires static org.jspecify;

  exports mpi;
}
