package cohort.internal.engine;

import cohort.internal.os.Cores;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What one endpoint's waits have learnt about sharing their core. Counting endpoints does not show
 * threads that share one, or other programs. A slow yield does: some thread was waiting for this
 * core, perhaps the very one that the wait is for. Threads race on this, which only blurs it.
 */
final class CoreSharing {
  /** A yield that finds no other thread to run is quicker than this. */
  private static final long LONE_YIELD_NANOS = 2_500;

  /** A thread that gives the core back sooner than this is waiting too. */
  private static final long BRIEF_YIELD_NANOS = 100_000;

  private static final int LONE_YIELDS_TO_SPIN = 32;
  private static final int LEAST_TURNS = 32;
  private static final int MOST_TURNS = 1 << 14;

  /** How many yields in a row must find the core free before waits spin again. */
  private int yieldsOwed;

  private int patience = LEAST_TURNS;
  private int turnsLeft = drawTurns();

  boolean isShared() {
    return yieldsOwed > 0;
  }

  /** Yields, at about the time given. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is a step between spinning and sleeping.
  void giveWay(long now, boolean crowded) {
    Thread.yield();
    if (crowded) {
      return;
    }
    long away = System.nanoTime() - now;
    if (away > LONE_YIELD_NANOS) {
      yieldsOwed = LONE_YIELDS_TO_SPIN;
      if (away < BRIEF_YIELD_NANOS && --turnsLeft <= 0) {
        moveAway();
      }
    } else if (yieldsOwed > 0 && --yieldsOwed == 0) {
      patience = LEAST_TURNS;
      turnsLeft = drawTurns();
    }
  }

  /**
   * While compilers keep other cores busy, the kernel leaves two ranks taking turns on one, where a
   * message costs ten times as much. The wait is random so that only one of the two moves.
   */
  private void moveAway() {
    Cores.leaveCurrent();
    patience = Math.min(MOST_TURNS, 2 * patience);
    turnsLeft = drawTurns();
  }

  private int drawTurns() {
    return patience + ThreadLocalRandom.current().nextInt(patience);
  }
}
