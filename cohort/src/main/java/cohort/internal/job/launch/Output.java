package cohort.internal.job.launch;

import java.io.IOException;

/** Takes what a job's processes print. */
public interface Output {
  int STDOUT = 1;
  int STDERR = 2;

  /**
   * Called from many threads, but from one at a time for each stream of a rank. While it blocks,
   * that stream's writer is held up. If it throws, the job ends.
   *
   * @param rank beyond the job's ranks for a replacement
   * @param bytes empty at the end of the stream
   */
  void write(int rank, int descriptor, byte[] bytes) throws IOException;

  /** Says something of the launcher's own while the job runs. */
  default void announce(String text) {
    System.err.println(text);
  }
}
