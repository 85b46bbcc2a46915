package cohort.internal.rma;

import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.os.Words;
import cohort.internal.rma.Exposure.Area;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Applies batches of accumulates, for an origin in shared memory and for an agent alike. An element
 * that lies within an aligned word of native memory is changed by compare-and-set on that word, and
 * any other under the part's {@link Guard}. The choice rests on address and type alone, so all who
 * reach an element make the same one. For one thread.
 */
final class Accumulator {
  final Pieces pieces = new Pieces();

  private final Pieces single = new Pieces();
  private final Span left = new Span();
  private final Span right = new Span();
  private final Span out = new Span();

  // Images of the target's words: the operands, the old values and the new ones.
  private long[] operands = {};
  private long[] before = {};
  private long[] after = {};

  /** Applies an update to {@link #pieces}, which hold {@code bytes} from {@code position} on. */
  void apply(
      Update update,
      Exposure memory,
      Span origin,
      @Nullable Span result,
      long position,
      int bytes) {
    if (before.length < bytes / 8 + 2) {
      operands = new long[bytes / 8 + 2];
      before = new long[operands.length];
      after = new long[operands.length];
    }
    int unit = update.basis().size();
    if (Long.BYTES % unit != 0) {
      guarded(update, pieces, memory, origin, result, position, bytes);
      return;
    }
    for (pieces.rewind(); pieces.next(); position += pieces.length) {
      Area area = pieces.area(memory);
      int length = (int) pieces.length;
      int head = length;
      int body = 0;
      long at = area.offsetOf(pieces.address);
      if (area.base() instanceof MemorySegment base && (base.address() + at) % unit == 0) {
        // A word that reaches beyond the segment cannot be touched as a whole.
        head = Math.clamp((-base.address() & 7) - at, 0, length);
        long end = base.byteSize() - ((base.address() + base.byteSize()) & 7);
        body = Math.clamp(end - at - head, 0, length - head);
        lockFree(update, base, at + head, origin, result, position + head, body);
      }
      guardedRun(update, memory, origin, result, position, 0, head);
      guardedRun(update, memory, origin, result, position, head + body, length - head - body);
    }
  }

  private void lockFree(
      Update update,
      MemorySegment base,
      long at,
      Span origin,
      @Nullable Span result,
      long position,
      int length) {
    int skew = (int) ((base.address() + at) & 7);
    int words = length == 0 ? 0 : (skew + length + 7) / 8;
    for (int i = 0; i < words; i++) {
      before[i] = Words.getAcquire(base, at - skew + 8L * i);
    }
    if (!update.onlyReads() && length > 0) {
      Span.copy(origin, position, image(left, operands, skew, length), 0, length);
      System.arraycopy(before, 0, after, 0, words);
      combine(update, skew, length);
      for (int i = 0; i < words; i++) {
        while (after[i] != before[i]) {
          long seen = Words.compareAndExchange(base, at - skew + 8L * i, before[i], after[i]);
          if (seen == before[i]) {
            break;
          }
          before[i] = seen;
          after[i] = seen;
          int from = Math.max(skew, 8 * i);
          combine(update, from, Math.min(skew + length, 8 * i + 8) - from);
        }
      }
    }
    if (result != null) {
      Span.copy(image(right, before, skew, length), 0, result, position, length);
    }
  }

  private void guardedRun(
      Update update,
      Exposure memory,
      Span origin,
      @Nullable Span result,
      long position,
      int skipped,
      int length) {
    if (length > 0) {
      single.cut(Plan.BYTES, pieces.address, skipped, length);
      guarded(update, single, memory, origin, result, position + skipped, length);
    }
  }

  private void guarded(
      Update update,
      Pieces runs,
      Exposure memory,
      Span origin,
      @Nullable Span result,
      long position,
      int bytes) {
    if (!update.onlyReads()) {
      Span.copy(origin, position, image(left, operands, 0, bytes), 0, bytes);
    }
    if (memory.guard != null) {
      memory.guard.enter();
    }
    try {
      runs.copy(memory, image(right, before, 0, bytes), true);
      if (!update.onlyReads() && combine(update, 0, bytes)) {
        runs.copy(memory, out, false);
      }
    } finally {
      if (memory.guard != null) {
        memory.guard.exit();
      }
    }
    if (result != null) {
      Span.copy(right, 0, result, position, bytes);
    }
  }

  /** Works out a range of {@link #after}; false if a swap finds another value and leaves it. */
  private boolean combine(Update update, int from, int length) {
    image(left, operands, from, length);
    image(right, before, from, length);
    image(out, after, from, length);
    Reduction reduction = update.reduction();
    if (reduction != null) {
      reduction.combine(left, right, out);
    } else if (right.packWord() == update.expected()) {
      Span.copy(left, 0, out, 0, length);
    } else {
      return false;
    }
    return true;
  }

  static Span image(Span view, long[] words, long from, long length) {
    view.set(Memory.LONGS, words, from, length, Plan.BYTES);
    return view;
  }
}
