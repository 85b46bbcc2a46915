package cohort.internal.transport;

import java.io.Serializable;

/** Names a process among all jobs. */
public record ProcessId(long job, int rank) implements Serializable {
  // Written out because a record's own methods link method handles, which slows every start.
  @Override
  public boolean equals(Object other) {
    return other instanceof ProcessId that && job == that.job && rank == that.rank;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(job) + rank * 0x9E3779B9;
  }
}
