package cohort.internal.rma;

import cohort.internal.data.Arithmetic;
import cohort.internal.data.Reduction;
import cohort.internal.os.NativeWords;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * One rank's atomic instructions on aligned words of 4 or 8 bytes in shared memory, each within its
 * part's {@link Gate}. All return the word's earlier value, in the low bytes. Thread-safe.
 */
final class WordAtomics {
  private final MemorySegment shared;
  private final Part[] parts;
  private final long notice;

  WordAtomics(Region region, Part[] parts, int slot) {
    this.parts = parts;
    shared = region.memory;
    notice = region.row(slot);
  }

  long add(int target, long at, int bytes, long operand) {
    Gate gate = enter(target);
    try {
      return bytes == Long.BYTES
          ? NativeWords.getAndAdd(shared, at, operand)
          : NativeWords.getAndAddInt(shared, at, (int) operand);
    } finally {
      gate.leave(notice);
    }
  }

  long swap(int target, long at, int bytes, long expected, long value) {
    Gate gate = enter(target);
    try {
      return exchange(at, bytes, expected, value);
    } finally {
      gate.leave(notice);
    }
  }

  long combine(int target, long at, int bytes, int code, Reduction reduction, long operand) {
    Gate gate = enter(target);
    try {
      long seen =
          bytes == Long.BYTES
              ? NativeWords.getAcquire(shared, at)
              : Integer.toUnsignedLong(NativeWords.getAcquireInt(shared, at));
      while (code != Arithmetic.NO_OP) {
        long value = code == Arithmetic.REPLACE ? operand : reduction.combineValues(operand, seen);
        long witness = exchange(at, bytes, seen, value);
        if (witness == seen) {
          break;
        }
        seen = witness;
      }
      return seen;
    } finally {
      gate.leave(notice);
    }
  }

  private long exchange(long at, int bytes, long expected, long value) {
    return bytes == Long.BYTES
        ? NativeWords.compareAndExchange(shared, at, expected, value)
        : Integer.toUnsignedLong(
            NativeWords.compareAndExchangeInt(shared, at, (int) expected, (int) value));
  }

  private Gate enter(int target) {
    Gate gate = Objects.requireNonNull(parts[target].gate);
    gate.enter(notice);
    return gate;
  }
}
