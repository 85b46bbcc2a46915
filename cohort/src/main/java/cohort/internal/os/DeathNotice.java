package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Has the kernel mark a word of shared memory when a thread ends, by way of the thread's list of
 * robust futexes. For a killed process that is milliseconds before its descriptors close, which
 * waits until its memory is torn down.
 *
 * <pre>
 * word   0             1                     2                  3
 *        first entry   from entry to futex   entry under way    the one entry: back to word 0
 * </pre>
 */
public final class DeathNotice {
  private static final long OWNER_DIED = 1 << 30;
  private static final long HEAD_BYTES = 3 * Long.BYTES;

  private DeathNotice() {}

  public static boolean isAvailable() {
    return Syscall.SET_ROBUST_LIST.isAvailable();
  }

  /**
   * For a platform thread that uses no robust mutex of the C library. When it ends, the kernel
   * marks its word, and then wakes one thread that sleeps on the alarm, a word that must stay 0.
   */
  public static void arrange(MemorySegment memory, long word, long alarm) {
    MemorySegment list = Arena.global().allocate(JAVA_LONG, 4);
    long entry = list.address() + HEAD_BYTES;
    NativeWords.set(list, 0, entry);
    NativeWords.set(list, Long.BYTES, memory.address() + word - entry);
    // The kernel takes a free futex that was "under way" for an unlock whose wake-up is still owed.
    NativeWords.set(list, 2 * Long.BYTES, entry + alarm - word);
    NativeWords.set(list, HEAD_BYTES, list.address());
    NativeWords.setRelease(memory, word, Syscall.GETTID.call(0, 0, 0, 0));
    Syscall.SET_ROBUST_LIST.call(list.address(), HEAD_BYTES, 0, 0);
  }

  /** The thread may end unnoticed from now on. */
  public static void withdraw(MemorySegment memory, long word) {
    NativeWords.setRelease(memory, word, 0);
  }

  public static boolean isGiven(MemorySegment memory, long word) {
    return NativeWords.getAcquire(memory, word) == OWNER_DIED;
  }
}
