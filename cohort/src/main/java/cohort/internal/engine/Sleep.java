package cohort.internal.engine;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The part of one wait in which its thread may be parked. */
final class Sleep {
  /** Senders do not fence, so one may have missed that this thread was about to sleep. */
  private static final long FIRST_NANOS = 1_000_000;

  private static final long LONGEST_NANOS = 500_000_000;

  private final Goal goal;
  private final Thread thread = Thread.currentThread();
  private final Vigil vigil;

  /** The goal's endpoints, and then {@link #others}. */
  private Endpoint[] endpoints = Drivers.NONE;

  private Endpoint[] others = Drivers.NONE;
  private long nanos = FIRST_NANOS;
  private boolean interrupted;

  Sleep(Goal goal) {
    this.goal = goal;
    Vigil longer = goal.vigil();
    vigil = longer != null ? longer : new Vigil(goal);
    goal.watch(thread);
  }

  /**
   * Parks once, unless a last look finds work; says whether it found any. A frame for one of the
   * other endpoints that this thread drives wakes it too.
   */
  boolean nap(Endpoint[] driven) {
    boolean first = endpoints.length == 0;
    if (first || !Arrays.equals(others, driven)) {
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
    vigil.record((!stillArmed && !first) || work > 0);
    if (work == 0 && !goal.isReached()) {
      LockSupport.parkNanos(goal, Math.min(nanos, goal.longestNap()));
      nanos = Math.min(LONGEST_NANOS, 8 * nanos);
      interrupted |= Thread.interrupted();
    }
    return work > 0;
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
    if (goal.vigil() == null) {
      vigil.close();
    }
    withdraw();
    if (interrupted) {
      thread.interrupt();
    }
  }
}
