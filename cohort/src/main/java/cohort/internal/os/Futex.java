package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Sleeps on, and wakes, a 32-bit word in memory that processes share. */
public final class Futex {
  private static final long WAIT = 0;
  private static final long WAKE = 1;

  private Futex() {}

  public static boolean isAvailable() {
    return Syscall.FUTEX.isAvailable();
  }

  /**
   * Returns when woken, when the time (under a second) is up, or if the word is not as expected.
   */
  public static void await(MemorySegment memory, long offset, int expected, long nanos) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment timespec = arena.allocate(JAVA_LONG, 2);
      NativeWords.set(timespec, Long.BYTES, nanos);
      // Every failure (timeout, signal, changed value) means the same here: look again.
      Syscall.FUTEX.call(memory.address() + offset, WAIT, expected, timespec.address());
    }
  }

  public static void wake(MemorySegment memory, long offset) {
    Syscall.FUTEX.call(memory.address() + offset, WAKE, Integer.MAX_VALUE, 0);
  }
}
