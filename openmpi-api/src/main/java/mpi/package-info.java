/**
 * Open MPI's Java API, translated to Cohort's. Start at {@link mpi.MPI#Init}.
 *
 * <p>A buffer is a primitive array or an NIO buffer, in any call. It is raw memory from index 0 to
 * its capacity: position, limit and byte order are ignored, and {@code MPI.slice} gives an offset.
 * It may be null if its count is 0 or this rank does not use it. The overload of a collective that
 * has only one buffer works in place.
 *
 * <p>An error ends the job, unless the communicator's handler is {@link mpi.MPI#ERRORS_RETURN}.
 * Every call is thread-safe, but a request or a message belongs to one thread at a time.
 */
package mpi;
