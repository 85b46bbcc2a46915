package cohort.internal.transport;

/**
 * Names an endpoint among all jobs. Index 0 is the one that its process starts with. The low 16
 * bits of the index are the endpoint's slot in its process, and the others count the slot's earlier
 * users, so that a reused endpoint is a new member to every group.
 */
public record EndpointId(ProcessId process, int index) implements Comparable<EndpointId> {
  /** The most endpoints that a process can have at once. */
  public static final int SLOTS = 1 << 16;

  /** The name that transports know, which outlasts each user of the slot. */
  public EndpointId address() {
    return index < SLOTS ? this : new EndpointId(process, index % SLOTS);
  }

  /** The name of the slot's next user. */
  public EndpointId successor() {
    return new EndpointId(process, (index + SLOTS) & Integer.MAX_VALUE);
  }

  @Override
  public int compareTo(EndpointId other) {
    int byJob = Long.compare(process.job(), other.process.job());
    int byProcess = byJob != 0 ? byJob : Integer.compare(process.rank(), other.process.rank());
    return byProcess != 0 ? byProcess : Integer.compare(index, other.index);
  }

  // Written out for the same reason as in ProcessId.
  @Override
  public boolean equals(Object other) {
    return other instanceof EndpointId that && index == that.index && process.equals(that.process);
  }

  @Override
  public int hashCode() {
    return process.hashCode() + index;
  }
}
