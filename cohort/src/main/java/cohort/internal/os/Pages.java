package cohort.internal.os;

import java.lang.foreign.MemorySegment;

/** Gives whole pages of {@link SharedMemory} their room, and takes it back. */
public final class Pages {
  /** A multiple of every supported system's page size. */
  public static final long ALIGNMENT =
      "amd64".equals(System.getProperty("os.arch")) ? 4 << 10 : 64 << 10;

  private static final long REMOVE = 9;
  private static final long POPULATE_WRITE = 23;

  private Pages() {}

  public static boolean areAvailable() {
    return Syscall.MADVISE.isAvailable();
  }

  /**
   * False if there is no room, where touching the pages would be a SIGBUS, or before Linux 5.14.
   */
  public static boolean populate(MemorySegment pages) {
    return advise(pages, POPULATE_WRITE);
  }

  /** Afterwards they read as zeros, unless this returns false. */
  public static boolean remove(MemorySegment pages) {
    return advise(pages, REMOVE);
  }

  private static boolean advise(MemorySegment pages, long advice) {
    return Syscall.MADVISE.call(pages.address(), pages.byteSize(), advice, 0) == 0;
  }
}
