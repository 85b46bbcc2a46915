package cohort.internal.transport.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Notices when a program refills a buffer between its sends over one link. Such a buffer is not
 * lent: that would leave its lines in the reader's cache, and taking them back store by store costs
 * more than the copy that was saved. A wrong guess costs only time.
 */
final class Rewrites {
  private static final int SAMPLES = 4;
  private static final int SLOT_BITS = 5;

  private final long[] offsets = new long[1 << SLOT_BITS];
  private final long[] fingerprints = new long[1 << SLOT_BITS];

  /** A buffer that is new here is taken to be like the last that was not. */
  private boolean lastAnswer;

  /** Whether a payload seems to have changed since it was last sent. */
  boolean hasChanged(MemorySegment memory, long offset, long bytes) {
    long fingerprint = 0;
    for (int i = 1; i <= SAMPLES; i++) {
      long word = memory.get(JAVA_LONG_UNALIGNED, offset + bytes / (SAMPLES + 1) * i);
      fingerprint = Long.rotateLeft(fingerprint, 7) + word;
    }
    int slot = (int) ((offset * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    if (offsets[slot] == offset) {
      lastAnswer = fingerprints[slot] != fingerprint;
    }
    offsets[slot] = offset;
    fingerprints[slot] = fingerprint;
    return lastAnswer;
  }
}
