package cohort.internal.transport;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One way to move frames between endpoints. A process has one of each kind. Thread-safe. */
public interface Transport extends AutoCloseable {
  /** Whether this transport can join this process's endpoints to those of the given one. */
  boolean reaches(ProcessId process);

  /** Attaches one of this process's endpoints. Frames that were sent to it earlier are kept. */
  Port open(EndpointId endpoint, Port.Listener listener);

  /**
   * Tells the job's other processes on this host how many endpoints this one has in use, and
   * returns the total as they have told it so far; 0 if this transport cannot.
   */
  default int countEndpointsOnHost(int own) {
    return 0;
  }

  /**
   * Zeroed memory, freed by the garbage collector, from which links can {@linkplain
   * Outgoing#mayLend lend}. Null if there is none to spare, or if it would gain nothing.
   */
  default @Nullable MemorySegment allocate(long bytes) {
    return null;
  }

  /** This many processes of other jobs, on this host, are connected from now on. */
  default void makeRoomFor(int guests) {}

  /** Whether this transport keeps anything for a process of another job. */
  boolean isLinkedTo(ProcessId process);

  /** Whether it keeps something for such a process, which can never use it again. */
  boolean hasLost(ProcessId process);

  /**
   * Releases what it keeps for a lost process, after every port has {@link Port#forget forgotten}.
   */
  void forget(ProcessId process);

  /** Makes bytes for a process that this transport reaches unreadable on the way. */
  default byte[] seal(byte[] bytes) {
    return bytes;
  }

  /** Undoes another process's {@link #seal}. */
  default byte[] unseal(ProcessId author, byte[] bytes) {
    return bytes;
  }

  /** This process's ranks have all finished, so from now on a peer may exit. */
  default void finish() {}

  /** Every process has finished: stops what would delay the JVM's exit. */
  default void leave() {}

  /** Releases everything. No thread may use a port afterwards. */
  @Override
  void close();
}
