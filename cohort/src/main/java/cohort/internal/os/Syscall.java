package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Linux's system calls that the C library has no function for. */
enum Syscall {
  FUTEX(202, 98),
  GET_AFFINITY(204, 123),
  GETCPU(309, 168),
  GETTID(186, 178),
  MADVISE(28, 233),
  MEMBARRIER(324, 283),
  SET_AFFINITY(203, 122),
  SET_ROBUST_LIST(273, 99);

  private final long number;

  Syscall(long onX86, long elsewhere) {
    number =
        switch (System.getProperty("os.arch")) {
          case "amd64" -> onX86;
          case "aarch64", "riscv64" -> elsewhere;
          default -> -1;
        };
  }

  boolean isAvailable() {
    return number > 0 && Libc.isAvailable();
  }

  /** Returns -1 on failure. */
  long call(long first, long second, long third, long fourth) {
    try {
      return (long) Linked.SYSCALL.invokeExact(number, first, second, third, fourth);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }

  private static final class Linked {
    static final MethodHandle SYSCALL =
        Libc.link(
            "syscall",
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
            Linker.Option.firstVariadicArg(1));
  }
}
