/**
 * MPJ Express's API, which is mpiJava 1.2, translated to Cohort's. Start at {@link mpi.MPI#Init}.
 *
 * <p>A buffer is an array of the datatype's base type, and an offset into it. It may be null if its
 * count is 0 or this rank does not use it. Offsets and displacements count elements. An error
 * throws the unchecked {@link mpi.MPIException}. Every call is thread-safe.
 */
package mpi;
