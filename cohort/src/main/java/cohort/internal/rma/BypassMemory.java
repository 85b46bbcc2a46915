package cohort.internal.rma;

import cohort.internal.os.NativeWords;

/**
 * The {@link Bypass}'s words in a region whose slots are the window's ranks.
 *
 * @param row this rank's
 */
record BypassMemory(Region region, long row) implements Bypass.Memory {
  @Override
  public long read(int word) {
    return NativeWords.getVolatile(region.memory, offsetOf(word));
  }

  @Override
  public long addUnless(int word, long obstacles, long delta) {
    return region.addUnless(offsetOf(word), 0, obstacles, delta);
  }

  @Override
  public void release(int word, LockMode mode) {
    region.release(offsetOf(word), mode);
  }

  @Override
  public void mark(int part, int value) {
    region.mark(row, part, value);
  }

  @Override
  public int markOf(int rank, int part) {
    return region.markOf(rank, part);
  }

  private static long offsetOf(int word) {
    return word == STATE ? Region.BYPASS_WORD : Region.lockWord(word);
  }
}
