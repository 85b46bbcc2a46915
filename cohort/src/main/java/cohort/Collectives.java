package cohort;

/**
 * Calls that every rank of a communicator makes together, in the same order. Each has three forms:
 * {@code bcast} returns when this rank's part is done; {@code ibcast} returns a request, and owns
 * the buffers until that completes; {@code bcastInit} returns a request to start many times.
 *
 * <p>A buffer with a block for each rank is cut into equal counts. Ranks may describe the same
 * values with different datatypes, but what one sends must be exactly as long as what the other
 * receives. A buffer that this rank does not use may be null or {@link Buf#EMPTY}. If the send and
 * receive buffers overlap, what is sent is what was there at the start.
 *
 * <p>On an intercommunicator, data goes to the other group. The root passes {@link Comm#ROOT}, the
 * rest of its group {@link Comm#PROC_NULL}, and the other group the root's rank.
 *
 * <p>A bad argument throws before anything has happened, so the call can be made again. A rank that
 * fails later, from a wrong length or an operation that throws, still plays its part before it
 * throws, and so do the ranks whose result needed its data. Two threads must not be in collectives
 * of one handle at once; the second one throws.
 */
public interface Collectives extends MovingCollectives, ReducingCollectives {
  /**
   * In place of the send buffer, says that this rank's data is in the receive buffer ({@code
   * MPI_IN_PLACE}). Not for intercommunicators.
   */
  Buf IN_PLACE = Buf.of(new byte[0]);

  /** Returns once every rank has called it ({@code MPI_Barrier}). */
  void barrier();

  /** Starts {@link #barrier()} ({@code MPI_Ibarrier}). */
  Request ibarrier();

  /** Prepares {@link #barrier()} for many starts ({@code MPI_Barrier_init}). */
  PersistentRequest barrierInit();
}
