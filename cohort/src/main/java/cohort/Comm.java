package cohort;

/**
 * A communicator: a group of ranks, and a space for their messages that no other communicator
 * shares. A {@code Comm} is one rank's handle on it. Every call is thread-safe.
 */
public interface Comm extends PointToPoint, Collectives, AutoCloseable {
  /** Matches a message from any rank. */
  int ANY_SOURCE = -1;

  /** Matches a message with any tag. */
  int ANY_TAG = -1;

  /** The null process: a message to or from it completes at once and moves nothing. */
  int PROC_NULL = -2;

  /** What the root of a collective on an intercommunicator passes as the root. */
  int ROOT = -4;

  /** No such rank, count or colour. */
  int UNDEFINED = -32766;

  /** This handle's rank ({@code MPI_Comm_rank}). */
  int rank();

  /** The number of ranks ({@code MPI_Comm_size}). */
  int size();

  /**
   * Collective: a communicator of the same ranks whose messages never meet this one's. It sends
   * nothing and waits for nobody ({@code MPI_Comm_dup}).
   */
  Comm dup();

  /**
   * Releases this handle, which throws if used again. Operations that have started still complete
   * ({@code MPI_Comm_free}).
   */
  void free();

  /** Frees the handle unless it is freed already. Never waits for another rank. */
  @Override
  void close();

  /** Ends every process of the job, with the given exit status ({@code MPI_Abort}). */
  void abort(int status);
}
