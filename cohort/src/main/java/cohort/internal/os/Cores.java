package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Moves a thread between cores. */
public final class Cores {
  private static final int MASK_BYTES = 1024;

  private Cores() {}

  /** Has the calling thread go on elsewhere if it may, and leaves it as free to move as it was. */
  public static void leaveCurrent() {
    if (!Syscall.SET_AFFINITY.isAvailable()) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment allowed = arena.allocate(MASK_BYTES, Long.BYTES);
      MemorySegment current = arena.allocate(JAVA_INT);
      if (Syscall.GET_AFFINITY.call(0, MASK_BYTES, allowed.address(), 0) < 0
          || Syscall.GETCPU.call(current.address(), 0, 0, 0) < 0) {
        return;
      }
      int core = current.get(JAVA_INT, 0);
      MemorySegment others = arena.allocate(MASK_BYTES, Long.BYTES).copyFrom(allowed);
      others.set(JAVA_BYTE, core / 8, (byte) (allowed.get(JAVA_BYTE, core / 8) & ~(1 << core % 8)));
      if (Syscall.SET_AFFINITY.call(0, MASK_BYTES, others.address(), 0) == 0) {
        Syscall.SET_AFFINITY.call(0, MASK_BYTES, allowed.address(), 0);
      }
    }
  }
}
