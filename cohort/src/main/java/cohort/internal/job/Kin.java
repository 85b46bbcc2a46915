package cohort.internal.job;

/**
 * The processes that one launcher answers for: its job's, and the replacements that it has started
 * since. It numbers them all in one series. Each batch of replacements is a job, whose id is the
 * first job's plus the number of its first process.
 */
public record Kin(long firstJob) {
  public boolean includes(long job) {
    return job - firstJob >= 0 && job - firstJob <= Integer.MAX_VALUE;
  }

  /** The number of a job's first process. */
  public int firstOf(long job) {
    return Math.toIntExact(job - firstJob);
  }

  public long jobAt(int first) {
    return firstJob + first;
  }
}
