package cohort.internal.rma;

import static cohort.internal.rma.LockWords.WINDOW;

/**
 * The lock protocol: a state machine of which each step is at most one operation on {@link
 * LockWords}. It knows nothing of memory, messages or clocks, so the same code runs on shared
 * memory, through an agent, and under a test that tries every interleaving.
 *
 * <pre>
 * ANNOUNCE ----ok----> TAKE ---ok---> HELD     release: RELEASE -> RETRACT -> FREE
 *  |   ^                | refused
 *  v   |                v
 * AWAIT_WINDOW        WITHDRAW -> AWAIT_PART -> ANNOUNCE
 * </pre>
 *
 * <p>A lock on the whole window is ANNOUNCE alone. A lock on a part announces an intention on the
 * window's word, and then takes the part's word. No waiter holds either word, so locks deadlock
 * only where the program's own order does.
 *
 * <p>Against starvation, a waiter may become the keeper of the gate of the word that stops it.
 * While its driver says {@code pressing}, it bars newcomers that conflict with it. A holder may be
 * waiting for such a newcomer, so the driver must leave pauses: see {@link #isPressing}.
 *
 * <p>A state is an int: a phase, and for each of the two words whether this request keeps its gate
 * and whether it has set the bars.
 */
final class LockProtocol {
  static final int FREE = 0;
  static final int ANNOUNCE = 1;
  static final int HELD = 2;
  static final int RELEASE = 3;
  static final int TAKE = 4;
  private static final int WITHDRAW = 5;
  private static final int AWAIT_WINDOW = 6;
  private static final int AWAIT_PART = 7;
  static final int RETRACT = 8;
  private static final int LEAVE = 9;
  private static final int PHASE = 15;

  // The window's pair of flags; the part's lie two bits higher.
  private static final int KEEPS = 16;
  private static final int BARS = 32;

  /** Most waits are over before this, and never touch a gate. A power of two. */
  private static final long PATIENCE_NANOS = 1 << 16;

  private LockProtocol() {}

  /**
   * Takes one step. If the words throw, the state is unchanged.
   *
   * @param mode SHARED or EXCLUSIVE
   * @param target a rank, or {@link LockWords#WINDOW}
   */
  static int step(int state, LockMode mode, int target, boolean pressing, LockWords words) {
    int phase = state & PHASE;
    int gates = state - phase;
    if (phase == ANNOUNCE || phase == TAKE) {
      return claim(gates, phase == TAKE ? target : WINDOW, mode, target, words);
    }
    if (phase == RELEASE) {
      words.release(target, modeOn(target, mode, target));
      return target == WINDOW ? FREE : RETRACT;
    }
    if (phase == WITHDRAW || phase == RETRACT) {
      words.release(WINDOW, mode.intention());
      return phase == WITHDRAW ? gates | AWAIT_PART : leaving(gates);
    }
    return phase == LEAVE
        ? leave(gates, mode, target, words)
        : await(state, mode, target, pressing, words);
  }

  /** Whether the request is stopped by others, and holds neither word. */
  static boolean isWaiting(int state) {
    return (state & PHASE) == AWAIT_WINDOW || (state & PHASE) == AWAIT_PART;
  }

  /** The word that a waiting request is stopped by. */
  static int awaitedWord(int state, int target) {
    return (state & PHASE) == AWAIT_PART ? target : WINDOW;
  }

  /** Whether a waiting request whose last step changed nothing could get on, given its word. */
  static boolean canProceed(int state, LockMode mode, int target, long seen, boolean pressing) {
    return await(state, mode, target, pressing, (_, _, _) -> seen) != state;
  }

  /** Turns a request that is not yet held into one whose steps undo it, and end in FREE. */
  static int abandon(int state) {
    int phase = state & PHASE;
    return phase == TAKE || phase == WITHDRAW ? (state - phase) | RETRACT : leaving(state - phase);
  }

  /**
   * When to press: in the first half of each doubling of the time waited. So the bars stay up ever
   * longer, until the holders have drained, and so do the pauses that let newcomers through. The
   * schedules of any two waiters converge, so the pauses of both words come to overlap.
   */
  static boolean isPressing(long waitedNanos) {
    return waitedNanos >= PATIENCE_NANOS
        && (waitedNanos & Long.highestOneBit(waitedNanos) / 2) == 0;
  }

  /** The time until {@link #isPressing} changes. */
  static long untilChange(long waitedNanos) {
    long half = waitedNanos < PATIENCE_NANOS ? PATIENCE_NANOS : Long.highestOneBit(waitedNanos) / 2;
    return half - waitedNanos % half;
  }

  /** Tries for a word. Success gives up its gate in the same operation. */
  private static int claim(int gates, int word, LockMode mode, int target, LockWords words) {
    LockMode wanted = modeOn(word, mode, target);
    long obstacles = wanted.obstacles(has(gates, KEEPS, word));
    long delta = gates == 0 ? wanted.unit : wanted.unit - gateBits(gates, word, wanted);
    long seen = words.addUnless(word, obstacles, delta);
    if ((seen & obstacles) != 0) {
      return gates | (word == WINDOW ? AWAIT_WINDOW : WITHDRAW);
    }
    return (gates & ~flag(KEEPS | BARS, word)) | (word == target ? HELD : TAKE);
  }

  private static int await(
      int state, LockMode mode, int target, boolean pressing, LockWords words) {
    int word = awaitedWord(state, target);
    // A request that the window's word stops may still keep its part's gate.
    if (word != target && has(state, KEEPS, target) && has(state, BARS, target) != pressing) {
      long bars = mode.onPart().bars();
      words.addUnless(target, 0, pressing ? bars : -bars);
      return state ^ flag(BARS, target);
    }
    LockMode wanted = modeOn(word, mode, target);
    boolean keeps = has(state, KEEPS, word);
    int next = state & ~flag(BARS, word);
    if (pressing) {
      next |= flag(KEEPS | BARS, word);
    }
    long taken = pressing && !keeps ? LockMode.GATE : 0;
    long seen =
        words.addUnless(word, taken, gateBits(next, word, wanted) - gateBits(state, word, wanted));
    if ((seen & taken) != 0) {
      next = state;
    }
    boolean stopped = (seen & wanted.obstacles(has(next, KEEPS, word))) != 0;
    return stopped ? next : (next & ~PHASE) | ANNOUNCE;
  }

  private static int leave(int gates, LockMode mode, int target, LockWords words) {
    int word = has(gates, KEEPS, WINDOW) ? WINDOW : target;
    words.takeBack(word, gateBits(gates, word, modeOn(word, mode, target)));
    return leaving(gates & ~flag(KEEPS | BARS, word));
  }

  private static int leaving(int gates) {
    return gates == 0 ? FREE : gates | LEAVE;
  }

  private static LockMode modeOn(int word, LockMode mode, int target) {
    return word != WINDOW ? mode.onPart() : target == WINDOW ? mode : mode.intention();
  }

  /** What a request has added to a word as the keeper of its gate. */
  private static long gateBits(int state, int word, LockMode mode) {
    return (has(state, KEEPS, word) ? LockMode.GATE : 0)
        | (has(state, BARS, word) ? mode.bars() : 0);
  }

  private static boolean has(int state, int flag, int word) {
    return (state & flag(flag, word)) != 0;
  }

  private static int flag(int flag, int word) {
    return word == WINDOW ? flag : flag << 2;
  }
}
