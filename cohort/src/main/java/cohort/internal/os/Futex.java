package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Sleeps on, and wakes, a 32-bit word in memory that processes share. */
public final class Futex {
  private static final long WAIT = 0;
  private static final long WAKE = 1;
  private static final long SYSCALL_NUMBER =
      switch (System.getProperty("os.arch")) {
        case "amd64" -> 202;
        case "aarch64", "riscv64" -> 98;
        default -> -1;
      };

  private Futex() {}

  public static boolean isAvailable() {
    return SYSCALL_NUMBER > 0 && Libc.isAvailable();
  }

  /**
   * Returns when woken, when the time (under a second) is up, or if the word is not as expected.
   */
  public static void await(MemorySegment memory, long offset, int expected, long nanos) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment timespec = arena.allocate(JAVA_LONG, 2);
      Words.set(timespec, Long.BYTES, nanos);
      call(memory.address() + offset, WAIT, expected, timespec.address());
    }
  }

  public static void wake(MemorySegment memory, long offset) {
    call(memory.address() + offset, WAKE, Integer.MAX_VALUE, 0);
  }

  private static void call(long address, long operation, long value, long timeout) {
    try {
      // Every failure (timeout, signal, changed value) means the same here: look again.
      Linked.SYSCALL.invokeExact(SYSCALL_NUMBER, address, operation, value, timeout);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }

  private static final class Linked {
    static final MethodHandle SYSCALL =
        Libc.link(
            "syscall",
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
            Linker.Option.firstVariadicArg(1));
  }
}
