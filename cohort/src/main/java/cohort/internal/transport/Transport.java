package cohort.internal.transport;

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

  /** This process's ranks have all finished, so from now on a peer may exit. */
  default void finish() {}

  /** Every process has finished: stops what would delay the JVM's exit. */
  default void leave() {}

  /** Releases everything. No thread may use a port afterwards. */
  @Override
  void close();
}
