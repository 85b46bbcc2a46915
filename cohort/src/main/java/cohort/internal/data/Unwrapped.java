package cohort.internal.data;

import java.lang.foreign.MemorySegment;

/** Takes a buffer apart, for calls that pass it on in registers so that it is never allocated. */
public final class Unwrapped {
  private static final long BULK_STEP = 1 << 20;

  private Unwrapped() {}

  public static Memory kind(Described buffer) {
    return buffer.kind;
  }

  public static Object base(Described buffer) {
    return buffer.base;
  }

  public static long origin(Described buffer) {
    return buffer.offset;
  }

  /** Whether this thread may touch the buffer: its arena is neither closed nor another's. */
  public static boolean isUsable(Described buffer) {
    if (buffer.kind != Memory.NATIVE) {
      return true;
    }
    MemorySegment segment = Memory.NATIVE.view(buffer.base);
    return segment.scope().isAlive() && segment.isAccessibleBy(Thread.currentThread());
  }

  /** Whether {@link #word} can read the buffer. It cannot read everything that fits a word. */
  public static boolean isWord(Memory kind, long origin, long count, Plan plan) {
    long bytes = count * plan.size;
    return bytes == 0
        || (bytes <= Long.BYTES
            && plan.dense
            && Words.reaches(kind, origin + plan.first, (int) bytes));
  }

  /** Copies one run between native segments that do not overlap, with the C library's copy. */
  public static void copyBulk(Object from, long fromAt, Object to, long toAt, long bytes) {
    Mover mover = Mover.viewed(Memory.NATIVE, Memory.NATIVE, Mover.BULK, 0);
    // A call holds up safepoints.
    for (long done = 0; done < bytes; done += BULK_STEP) {
      mover.copy(from, fromAt + done, to, toAt + done, Math.min(BULK_STEP, bytes - done));
    }
  }

  /** Copies one run of bytes, as {@link Span#copy} does between dense spans. */
  public static void copy(
      Memory fromKind, Object from, long fromAt, Memory toKind, Object to, long toAt, long bytes) {
    Mover.of(fromKind, toKind).copy(from, fromAt, to, toAt, bytes);
  }

  /** As {@link Span#packWord}. */
  public static long word(Memory kind, Object base, long origin, int bytes, Plan plan) {
    return bytes == 0 ? 0 : Words.get(kind, base, origin + plan.first, bytes);
  }

  /** As {@link Span#unpackWord}, for the whole buffer. */
  public static void setWord(
      Memory kind, Object base, long origin, int bytes, Plan plan, long word) {
    if (bytes != 0) {
      Words.set(kind, base, origin + plan.first, bytes, word);
    }
  }
}
