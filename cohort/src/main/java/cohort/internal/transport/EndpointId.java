package cohort.internal.transport;

/** Names an endpoint among all jobs. Index 0 is the one that its process starts with. */
public record EndpointId(ProcessId process, int index) implements Comparable<EndpointId> {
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
