package cohort.internal.tools;

import cohort.internal.engine.Vigil;
import cohort.internal.engine.Waits.Wait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * For how long nothing has stirred in a process. It counts looks rather than time, and a look
 * counts only if every waiting thread has searched its links since the last. So neither load nor a
 * stop makes a process seem stuck. The background thread's own.
 */
final class Stillness {
  /** So many looks make the delay of the hang report. */
  static final int LOOKS = 10;

  /** A timer may be about to end the wait, so a process with one gets this many delays. */
  private static final int DELAYS_FOR_A_TIMER = 6;

  /** The first look may see a search that began before the question, and so may the second. */
  private static final int LOOKS_TO_ANSWER = 3;

  private record Count(long searches, long stirs) {}

  private Map<Vigil, Count> counts = Map.of();
  private int finalizedBefore;
  private boolean timed;
  private long spell = 1;

  /** Those of this spell that came a period apart. */
  private long looks;

  /** All that have ever counted, hurried ones too. */
  private long clock;

  /**
   * Takes a look at a process whose threads all wait.
   *
   * @param timers whether some wait for a time to be up
   * @param due whether a period has passed
   * @param chatter whether frames may have come that were not the program's
   */
  void look(List<Wait> waits, int finalized, boolean timers, boolean due, boolean chatter) {
    Map<Vigil, Count> before = counts;
    counts = new HashMap<>();
    boolean searched = true;
    boolean stirred = false;
    for (Wait wait : waits) {
      Count now = new Count(wait.searches(), wait.stirs());
      Count last = before.getOrDefault(wait.vigil(), now);
      counts.put(wait.vigil(), now);
      searched &= now.searches != last.searches;
      stirred |= now.stirs != last.stirs;
      LockSupport.unpark(wait.thread());
    }
    if (finalized != finalizedBefore
        || !counts.keySet().equals(before.keySet())
        || (timers && !timed)
        || (stirred && !chatter)) {
      spell++;
      looks = 0;
      finalizedBefore = finalized;
      timed = timers;
    } else if (searched && !stirred) {
      clock++;
      looks += due ? 1 : 0;
    }
  }

  /** Some thread is at work. */
  void stir() {
    spell++;
    looks = 0;
    timed = false;
    counts = Map.of();
  }

  /** Changes whenever something stirs. */
  long spell() {
    return spell;
  }

  boolean hasBegun() {
    return looks > 0;
  }

  /** Whether it has lasted for the delay, and so many looks more. */
  boolean hasLasted(long more) {
    return looks >= (timed ? LOOKS * DELAYS_FOR_A_TIMER : LOOKS) + more;
  }

  /** The moment at which to say that a question was heard. */
  long now() {
    return clock;
  }

  /** Whether it has lasted, and every thread has searched its links since a question was heard. */
  boolean canAnswer(long heard) {
    return hasLasted(0) && clock >= heard + LOOKS_TO_ANSWER;
  }
}
