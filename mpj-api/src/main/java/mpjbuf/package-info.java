/** The buffers that {@link mpi.Comm#Pack} fills, and that travel as {@link mpi.MPI#PACKED}. */
package mpjbuf;
