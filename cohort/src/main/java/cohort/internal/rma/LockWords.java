package cohort.internal.rma;

/** The atomic words that a window's locks are made of: one for each rank, and one for them all. */
interface LockWords {
  /** Names the word of the whole window. A rank names that of its own part. */
  int WINDOW = -1;

  /**
   * In one indivisible step, adds {@code delta} to a word unless that has one of the {@code
   * obstacles} bits. Returns the earlier value either way.
   */
  long addUnless(int word, long obstacles, long delta);

  /** Takes one holder out of a word, in one indivisible step. */
  default void release(int word, LockMode mode) {
    takeBack(word, mode.unit);
  }

  /** Subtracts what a request has added. A word that has gone with its keeper needs nothing. */
  default void takeBack(int word, long bits) {
    addUnless(word, 0, -bits);
  }
}
