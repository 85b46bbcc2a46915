package cohort;

/**
 * A handle on this process's part in its job, from {@link Mpi#init}. A process may hold several, at
 * once or one after another, and every process must open its sessions in the same order.
 */
public interface Session extends AutoCloseable {
  /**
   * The communicator of all the job's processes ({@code MPI_COMM_WORLD}), apart from any other's.
   */
  Comm world();

  /** The communicator of this rank alone ({@code MPI_COMM_SELF}). */
  Comm self();

  /**
   * Frees those communicators and returns at once ({@code MPI_Finalize}). When a process exits with
   * every session closed, it first waits for the others; with one still open, it ends the job.
   */
  @Override
  void close();
}
