package cohort.internal.rma;

import cohort.internal.os.NativeWords;

/**
 * Lets a lock on a part leave out its intention for as long as nobody has asked for the whole
 * window. That saves an atomic, and ranks that lock different parts then share no cache line. Only
 * for a window that is one island. Thread-safe, for one request per target at a time.
 *
 * <p>A request marks itself as bypassing, takes the part's word, and then reads the state. The
 * first lock-all changes the state, and then reads all marks. An atomic instruction lies between
 * each write and read, so at least one of the two sees the other: the request gives the word back
 * and follows the {@link LockProtocol}, or the lock-all waits, holding nothing, until the mark is
 * gone. The state never goes back, so once the last such mark is gone nobody reads the marks again.
 */
final class Bypass {
  private static final long OPEN = 0;
  private static final long CLOSING = 1;
  private static final long CLOSED = 2;

  private final Region region;
  private final long row;
  private final boolean exists;

  Bypass(Region region, int slot, int windowSize) {
    this.region = region;
    row = region.row(slot);
    exists = region.slots() == windowSize;
  }

  /** If false, nothing is held, and the caller sets a mark of its own. */
  boolean tryAcquire(LockMode mode, Part part) {
    if (!exists || state() != OPEN) {
      return false;
    }
    LockMode wanted = mode.onPart();
    long obstacles = wanted.obstacles(false);
    region.mark(
        row,
        part.rank,
        mode == LockMode.SHARED ? Region.BYPASSING_SHARED : Region.BYPASSING_EXCLUSIVE);
    if ((region.addUnless(part.lockWord, obstacles, wanted.unit) & obstacles) != 0) {
      return false;
    }
    if (state() == OPEN) {
      return true;
    }
    release(mode, part);
    return false;
  }

  void release(LockMode mode, Part part) {
    var _ = region.addUnless(part.lockWord, 0, -mode.onPart().unit);
    region.mark(row, part.rank, Region.UNMARKED);
  }

  /** Closes the bypass, and says whether no lock that came through it conflicts with a lock-all. */
  boolean admitsAll(LockMode mode) {
    if (!exists || state() == CLOSED) {
      return true;
    }
    var _ = NativeWords.compareAndSet(region.memory, Region.BYPASS_WORD, OPEN, CLOSING);
    int marks = region.allMarks();
    if ((marks & (Region.BYPASSING_SHARED | Region.BYPASSING_EXCLUSIVE)) == 0) {
      NativeWords.setRelease(region.memory, Region.BYPASS_WORD, CLOSED);
      return true;
    }
    return mode == LockMode.SHARED && (marks & Region.BYPASSING_EXCLUSIVE) == 0;
  }

  private long state() {
    return NativeWords.getVolatile(region.memory, Region.BYPASS_WORD);
  }
}
