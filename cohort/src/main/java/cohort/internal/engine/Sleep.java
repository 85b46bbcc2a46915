package cohort.internal.engine;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The part of one wait in which its thread may be parked. */
final class Sleep {
  /** Senders do not fence, so one may have missed that this thread was about to sleep. */
  private static final long FIRST_NANOS = 1_000_000;

  private static final long LONGEST_NANOS = 500_000_000;

  /** Short sleeps are spared the shared list. */
  private static final int SEARCHES_TO_BE_LISTED = 4;

  final Goal goal;
  final Thread thread = Thread.currentThread();

  /** For {@link Waits}: how often the thread has searched its links, and how often not in vain. */
  volatile long searches;

  volatile long stirs;

  /** The goal's endpoints, and then {@link #others}. */
  private Endpoint[] endpoints = Drivers.NONE;

  private Endpoint[] others = Drivers.NONE;
  private long nanos = FIRST_NANOS;
  private boolean interrupted;

  Sleep(Goal goal) {
    this.goal = goal;
    goal.watch(thread);
  }

  /**
   * Parks once, unless a last look finds work; says whether it found any. A frame for one of the
   * other endpoints that this thread drives wakes it too.
   */
  boolean nap(Endpoint[] driven) {
    if (endpoints.length == 0 || !Arrays.equals(others, driven)) {
      enrol(driven);
    }
    boolean stillArmed = true;
    int work = 0;
    for (Endpoint endpoint : endpoints) {
      endpoint.lock();
      try {
        stillArmed &= endpoint.arm();
        work += endpoint.progress.sweep();
      } finally {
        endpoint.unlock();
      }
    }
    if (!stillArmed || work > 0) {
      nanos = FIRST_NANOS;
    }
    record(!stillArmed || work > 0);
    if (work == 0 && !goal.isReached()) {
      LockSupport.parkNanos(goal, Math.min(nanos, goal.longestNap()));
      nanos = Math.min(LONGEST_NANOS, 8 * nanos);
      interrupted |= Thread.interrupted();
    }
    return work > 0;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes them.
  private void record(boolean stirred) {
    if (stirred) {
      stirs++;
    }
    if (++searches == SEARCHES_TO_BE_LISTED) {
      goal.endpoints()[0].engine.waits.sleeps.add(this);
    }
  }

  private void enrol(Endpoint[] driven) {
    withdraw();
    Endpoint[] own = goal.endpoints();
    others = driven;
    endpoints = Arrays.copyOf(own, own.length + driven.length);
    System.arraycopy(driven, 0, endpoints, own.length, driven.length);
    for (Endpoint endpoint : endpoints) {
      endpoint.sleepers.add(thread);
    }
  }

  private void withdraw() {
    for (Endpoint endpoint : endpoints) {
      endpoint.sleepers.remove(thread);
    }
  }

  void end() {
    goal.watch(null);
    if (searches >= SEARCHES_TO_BE_LISTED) {
      goal.endpoints()[0].engine.waits.sleeps.remove(this);
    }
    withdraw();
    if (interrupted) {
      thread.interrupt();
    }
  }
}
