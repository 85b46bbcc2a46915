package cohort;

/**
 * The room for the copies that buffered sends make. Cohort provides the memory, so attaching only
 * sets a limit. A buffered send uses its communicator's buffer if that is attached, else its
 * session's, else its rank's. With none attached there is no limit.
 */
public interface SendBuffer {
  /** The capacity that sets no limit ({@code MPI_BUFFER_AUTOMATIC}). */
  long AUTOMATIC = Long.MAX_VALUE;

  /**
   * Lets undelivered messages hold up to this many bytes of data, with no overhead for each. A
   * buffered send beyond that throws ({@code MPI_Buffer_attach}).
   */
  void attach(long capacity);

  /** Flushes, removes the limit and returns it ({@code MPI_Buffer_detach}). */
  long detach();

  /** Waits until every message now in the buffer has left it ({@code MPI_Buffer_flush}). */
  default void flush() {
    iflush().await();
  }

  /** Starts a {@link #flush} ({@code MPI_Buffer_iflush}). */
  Request iflush();
}
