package cohort.internal.transport.memory;

import cohort.internal.os.Libc;
import cohort.internal.os.NativeWords;
import cohort.internal.settings.Settings;
import java.lang.foreign.MemorySegment;

/**
 * The loads and stores of frame headers. A segment's checks cost more than the accesses, so where
 * the JVM and its settings allow it these use bare addresses. That is safe because the offsets are
 * computed here, never taken from a user, and because only the holder of an endpoint's lock comes
 * here: the engine retires those locks before anything is unmapped. Payloads always go through
 * checked segments.
 */
final class Wire {
  private static final boolean BARE = Libc.isAllowed(Settings.ofThisJvm());
  private static final MemorySegment EVERYTHING =
      BARE ? MemorySegment.NULL.reinterpret(Long.MAX_VALUE) : MemorySegment.NULL;

  private Wire() {}

  /** What the other methods take in place of an offset. Offsets may be added to it. */
  static long place(MemorySegment memory, long offset) {
    return BARE ? memory.address() + offset : offset;
  }

  static long get(MemorySegment memory, long place) {
    return NativeWords.get(BARE ? EVERYTHING : memory, place);
  }

  static void set(MemorySegment memory, long place, long value) {
    NativeWords.set(BARE ? EVERYTHING : memory, place, value);
  }

  static long getAcquire(MemorySegment memory, long place) {
    return NativeWords.getAcquire(BARE ? EVERYTHING : memory, place);
  }

  static void setRelease(MemorySegment memory, long place, long value) {
    NativeWords.setRelease(BARE ? EVERYTHING : memory, place, value);
  }
}
