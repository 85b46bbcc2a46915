package cohort.internal.os;

/**
 * A full fence on every thread of this process at once (Linux's {@code membarrier}). The rare side
 * of a protocol pays for it, so that the common side needs no fence of its own.
 */
public final class ProcessFence {
  private static final long FENCE = 1 << 3;
  private static final long REGISTER = 1 << 4;

  private ProcessFence() {}

  /** Says whether {@link #run} will work. It can take tens of milliseconds. */
  public static boolean prepare() {
    return Syscall.MEMBARRIER.isAvailable() && Syscall.MEMBARRIER.call(REGISTER, 0, 0, 0) == 0;
  }

  public static void run() {
    // Once registered, only a passing lack of kernel memory can fail it.
    while (Syscall.MEMBARRIER.call(FENCE, 0, 0, 0) != 0) {
      Thread.onSpinWait();
    }
  }
}
