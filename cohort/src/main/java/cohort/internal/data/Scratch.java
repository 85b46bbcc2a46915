package cohort.internal.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Reusable temporary memory, off the heap, which grows on demand and is freed by the collector. For
 * one user at a time: each loan may overwrite the one before.
 */
public final class Scratch {
  private static final long CACHE_LINE = 64;

  /** Bounds and origins within this distance of the data are part of a loan. */
  private static final long MARGIN = 1 << 16;

  private MemorySegment memory = MemorySegment.NULL;

  /** Holds no memory yet. */
  public Scratch() {}

  /** Points {@code target} at room for {@code count} elements, whose content is undefined. */
  public void lend(Span target, Plan plan, long count) {
    long needed = room(plan, count);
    if (needed > memory.byteSize()) {
      grow(needed);
    }
    target.set(Memory.NATIVE, memory, origin(plan, count), count, plan);
  }

  /** As {@link #lend}, with memory that is used once: on the heap, where a short life is cheap. */
  static void lendOnce(Span target, Plan plan, long count) {
    long[] words = new long[Math.toIntExact(Math.ceilDiv(room(plan, count), Long.BYTES))];
    target.set(Memory.LONGS, words, origin(plan, count), count, plan);
  }

  // A user's operation may view each element whole, from its origin and with its padding.
  private static long room(Plan plan, long count) {
    long padding = plan.lowerBound() + plan.extent - plan.trueUpperBound();
    long high = plan.trueUpperBound() + (padding > 0 && padding <= MARGIN ? padding : 0);
    return Math.addExact(high - low(plan), Math.absExact(lastElement(plan, count)));
  }

  private static long origin(Plan plan, long count) {
    return -low(plan) - Math.min(0, lastElement(plan, count));
  }

  private static long low(Plan plan) {
    long low = plan.trueLowerBound();
    return low > 0 && low <= MARGIN ? 0 : low;
  }

  private static long lastElement(Plan plan, long count) {
    return Math.multiplyExact(Math.max(0, count - 1), plan.extent);
  }

  /** Lets go of the memory. Spans that were lent it stay valid. */
  public void release() {
    memory = MemorySegment.NULL;
  }

  private void grow(long needed) {
    long size = Math.max(needed, memory.byteSize() + memory.byteSize() / 2);
    release();
    memory = Arena.ofAuto().allocate(size, CACHE_LINE);
  }
}
