package cohort.internal.rma;

import cohort.internal.data.Span;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;

/**
 * The commonest long accumulate, a sum of doubles into native memory, without the three copies that
 * a reduction makes through its tiles. It goes through buffers, since the JIT vectorises no loop
 * that reads doubles from a segment.
 */
final class DoubleSum {
  /** The doubles in a block. The JIT vectorises these loops only if their length is a constant. */
  private static final int BLOCK = 512;

  private DoubleSum() {}

  /** Adds the whole blocks in a range of two packed streams, if it can. Returns the bytes done. */
  static long addBlocks(Span origin, Span target, long position, long length) {
    long bytes = length - length % (BLOCK * Double.BYTES);
    MemorySegment from = bytes == 0 ? null : origin.contiguous(position, bytes);
    MemorySegment to = from == null ? null : target.contiguous(position, bytes);
    if (from == null || to == null || !to.isNative()) {
      return 0;
    }
    DoubleBuffer sums = doubles(to);
    // A read-only buffer is of another class, which would blur the loop's profile.
    if (from.isNative() && !from.isReadOnly()) {
      DoubleBuffer terms = doubles(from);
      for (int at = 0; at < sums.limit(); at += BLOCK) {
        addBlock(terms, sums, at);
      }
    } else if (from.heapBase().orElse(null) instanceof double[] terms
        && from.address() % Double.BYTES == 0) {
      for (int at = 0; at < sums.limit(); at += BLOCK) {
        addBlock(terms, (int) (from.address() / Double.BYTES) + at, sums, at);
      }
    } else {
      return 0;
    }
    return bytes;
  }

  private static DoubleBuffer doubles(MemorySegment segment) {
    return segment.asByteBuffer().order(ByteOrder.nativeOrder()).asDoubleBuffer();
  }

  private static void addBlock(double[] from, int first, DoubleBuffer sums, int at) {
    DoubleBuffer to = sums.slice(at, BLOCK);
    for (int i = 0; i < BLOCK; i++) {
      to.put(i, from[first + i] + to.get(i));
    }
  }

  /**
   * The JIT must assume that the two overlap, so it vectorises only loads that precede all stores.
   */
  private static void addBlock(DoubleBuffer terms, DoubleBuffer sums, int at) {
    DoubleBuffer from = terms.slice(at, BLOCK);
    DoubleBuffer to = sums.slice(at, BLOCK);
    for (int i = 0; i < BLOCK; i += 8) {
      double a = from.get(i) + to.get(i);
      double b = from.get(i + 1) + to.get(i + 1);
      double c = from.get(i + 2) + to.get(i + 2);
      double d = from.get(i + 3) + to.get(i + 3);
      double e = from.get(i + 4) + to.get(i + 4);
      double f = from.get(i + 5) + to.get(i + 5);
      double g = from.get(i + 6) + to.get(i + 6);
      double h = from.get(i + 7) + to.get(i + 7);
      to.put(i, a).put(i + 1, b).put(i + 2, c).put(i + 3, d);
      to.put(i + 4, e).put(i + 5, f).put(i + 6, g).put(i + 7, h);
    }
  }
}
