package cohort.internal.engine;

import java.util.concurrent.locks.LockSupport;

/** The part of one wait in which its thread may be parked. */
final class Sleep {
  /** Senders do not fence, so one may have missed that this thread was about to sleep. */
  private static final long FIRST_NANOS = 1_000_000;

  private static final long LONGEST_NANOS = 500_000_000;

  private final Goal goal;
  private final Endpoint[] endpoints;
  private final Thread thread = Thread.currentThread();
  private long nanos = FIRST_NANOS;
  private boolean interrupted;

  Sleep(Goal goal) {
    this.goal = goal;
    endpoints = goal.endpoints();
    goal.watch(thread);
    for (Endpoint endpoint : endpoints) {
      endpoint.sleepers.add(thread);
    }
  }

  /** Parks once, unless a last look finds work; says whether it found any. */
  boolean nap() {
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
    if (work == 0 && !goal.isReached()) {
      LockSupport.parkNanos(goal, nanos);
      nanos = Math.min(LONGEST_NANOS, 8 * nanos);
      interrupted |= Thread.interrupted();
    }
    return work > 0;
  }

  void end() {
    goal.watch(null);
    for (Endpoint endpoint : endpoints) {
      endpoint.sleepers.remove(thread);
    }
    if (interrupted) {
      thread.interrupt();
    }
  }
}
