package cohort.internal.rma;

/**
 * Lets a lock on a part leave out its intention for as long as nobody has asked for the whole
 * window. That saves an atomic, and ranks that lock different parts then share no cache line. Only
 * for a window that is one island. Thread-safe, for one request per target at a time.
 *
 * <p>A request marks itself as bypassing, takes the part's word, and then reads the state. A
 * lock-all closes the state, and then reads the parts' words. Both writes are atomic instructions,
 * so at least one of the two sees the other: the request gives the word back and follows the {@link
 * LockProtocol}, or the lock-all finds the word held, and with it the mark. It then waits, holding
 * nothing. Once a lock-all has found no conflict, none of its type need look again.
 */
final class Bypass {
  /** All that it touches, so that a test can try every interleaving. */
  interface Memory extends LockWords {
    /** Names the state. A rank names its part's word. */
    int STATE = -2;

    /** A volatile load. */
    long read(int word);

    /** Sets this rank's mark on a part. */
    void mark(int part, int value);

    int markOf(int rank, int part);
  }

  // The bits of the state, which are never cleared.
  private static final long CLOSED = 1;
  private static final long ADMITS_SHARED_ALL = 2;
  private static final long ADMITS_EXCLUSIVE_ALL = 4;

  private final Memory memory;
  private final int ranks;
  private final boolean exists;

  /** Threads race on this, which costs only another try. */
  private boolean foundClosed;

  Bypass(Memory memory, int ranks, boolean exists) {
    this.memory = memory;
    this.ranks = ranks;
    this.exists = exists;
  }

  /** If false, nothing is held, and the caller sets a mark of its own. */
  boolean tryAcquire(LockMode mode, int part) {
    if (!exists || foundClosed) {
      return false;
    }
    LockMode wanted = mode.onPart();
    long obstacles = wanted.obstacles(false);
    memory.mark(
        part, mode == LockMode.SHARED ? Region.BYPASSING_SHARED : Region.BYPASSING_EXCLUSIVE);
    if ((memory.addUnless(part, obstacles, wanted.unit) & obstacles) != 0) {
      return false;
    }
    if (memory.read(Memory.STATE) == 0) {
      return true;
    }
    foundClosed = true;
    release(mode, part);
    return false;
  }

  void release(LockMode mode, int part) {
    memory.release(part, mode.onPart());
    memory.mark(part, Region.UNMARKED);
  }

  /** Closes the bypass, and says whether no lock that came through it conflicts with a lock-all. */
  boolean admitsAll(LockMode mode) {
    long admits = mode == LockMode.SHARED ? ADMITS_SHARED_ALL : ADMITS_EXCLUSIVE_ALL;
    if (!exists || (memory.read(Memory.STATE) & admits) != 0) {
      return true;
    }
    set(CLOSED);
    for (int part = 0; part < ranks; part++) {
      if (conflicts(mode, part)) {
        return false;
      }
    }
    set(admits);
    return true;
  }

  private boolean conflicts(LockMode mode, int part) {
    if ((memory.read(part) & mode.onPart().obstacles(true)) == 0) {
      return false;
    }
    // Holders that have an intention do not count: without bars, they could go on for ever.
    int marks =
        Region.BYPASSING_EXCLUSIVE | (mode == LockMode.SHARED ? 0 : Region.BYPASSING_SHARED);
    for (int rank = 0; rank < ranks; rank++) {
      if ((memory.markOf(rank, part) & marks) != 0) {
        return true;
      }
    }
    return false;
  }

  private void set(long bit) {
    var _ = memory.addUnless(Memory.STATE, bit, bit);
  }
}
