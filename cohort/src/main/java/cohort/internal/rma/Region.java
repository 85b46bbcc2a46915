package cohort.internal.rma;

import cohort.internal.os.NativeWords;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * The layout of the memory that one island of a window shares. An island is the ranks that can map
 * each other's memory; a slot is a rank's index among them.
 *
 * <pre>
 * 0          the window's lock word, used on rank 0's island only
 * 64         the state of the {@link Bypass}
 * 128        for each slot, 128 bytes: its part's lock word, and at 64 its {@link Gate}
 * then       for each slot, a row: 8 bytes for its notice at the gates, and then its marks,
 *            one byte for the window and one for each rank's part
 * page       the parts of an allocated or shared window
 * </pre>
 *
 * <p>A rank sets a mark before it touches that lock's words, and clears it afterwards. So wherever
 * it dies, its marks cover everything that it has left in them.
 */
final class Region {
  static final long WINDOW_WORD = 0;
  static final long BYPASS_WORD = 64;
  static final long PAGE = 4096;
  static final long LINE = 128;

  // The values of a mark.
  static final int UNMARKED = 0;
  static final int MARKED = 1;
  static final int BYPASSING_SHARED = 2;
  static final int BYPASSING_EXCLUSIVE = 4;

  /** Where in a row the marks for the parts start. That for the window lies just before. */
  private static final long PART_MARKS = Long.BYTES + 1;

  final MemorySegment memory;
  private final int[] ranks;
  private final int windowSize;

  Region(MemorySegment memory, int[] ranks, int windowSize) {
    this.memory = memory;
    this.ranks = ranks;
    this.windowSize = windowSize;
  }

  static long align(long bytes, long alignment) {
    return (bytes + alignment - 1) & -alignment;
  }

  static long lockWord(int slot) {
    return LINE * (1 + slot);
  }

  static long gateWords(int slot) {
    return lockWord(slot) + LINE / 2;
  }

  /** Where a slot's row starts; past the last slot, where the rows end. */
  static long row(int slot, int slots, int windowSize) {
    return lockWord(slots) + slot * align(PART_MARKS + windowSize, LINE);
  }

  int slots() {
    return ranks.length;
  }

  long row(int slot) {
    return row(slot, ranks.length, windowSize);
  }

  void mark(long row, int word, int value) {
    NativeWords.setByteRelease(memory, row + PART_MARKS + word, (byte) value);
  }

  int markOf(int slot, int word) {
    long at = row(slot) + PART_MARKS + word;
    return (int) (NativeWords.getAcquire(memory, at & -8) >>> (8 * (at & 7))) & 0xFF;
  }

  /** Adds this island's ranks that have marked a word. */
  void addMarked(int word, BitSet found) {
    for (int slot = 0; slot < ranks.length; slot++) {
      if (markOf(slot, word) != UNMARKED) {
        found.set(ranks[slot]);
      }
    }
  }

  /**
   * Takes one holder out of a word. The byte of {@link LockMode#SOLE} is its holder's alone, so a
   * store does that as indivisibly as an atomic instruction, and far sooner.
   */
  void release(long at, LockMode mode) {
    if (mode == LockMode.SOLE) {
      NativeWords.setByteRelease(memory, at, (byte) 0);
    } else {
      NativeWords.getAndAdd(memory, at, -mode.unit);
    }
  }

  /** {@link LockWords#addUnless} on the word at an offset. */
  long addUnless(long at, long obstacles, long delta) {
    if (obstacles == 0 && delta != 0) {
      return NativeWords.getAndAdd(memory, at, delta);
    }
    return addUnless(at, NativeWords.getAcquire(memory, at), obstacles, delta);
  }

  /** The same from a guess at the word, which is taken for true if it forbids the addition. */
  long addUnless(long at, long guess, long obstacles, long delta) {
    long seen = guess;
    while ((seen & obstacles) == 0 && delta != 0) {
      long witness = NativeWords.compareAndExchange(memory, at, seen, seen + delta);
      if (witness == seen) {
        break;
      }
      seen = witness;
    }
    return seen;
  }
}
