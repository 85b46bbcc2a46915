package cohort.internal.engine;

import java.util.concurrent.locks.LockSupport;

/**
 * The thread that makes progress on endpoints whose users are busy outside MPI. It takes over an
 * endpoint that nobody polled for a whole tick, and from then on is woken by that endpoint's
 * frames.
 */
final class Background implements Runnable {
  private static final long TICK_NANOS = 10_000_000;

  /** After some work, more usually follows sooner than a wake-up could bring it. */
  private static final long LINGER_NANOS = 50_000;

  final FencePreparation fence;
  private final Engine engine;
  private final Thread thread = new Thread(null, this, "cohort-progress", 0, false);
  private volatile boolean stopped;

  Background(Engine engine, boolean nativeCalls) {
    this.engine = engine;
    fence = new FencePreparation(nativeCalls);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  boolean isCaller() {
    return thread.equals(Thread.currentThread());
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  /** Returns once the thread has let go of the transports. */
  void stop() {
    stopped = true;
    wake();
    Threads.join(thread);
  }

  @Override
  public void run() {
    try {
      long nextTick = System.nanoTime() + TICK_NANOS;
      while (!stopped) {
        boolean tick = System.nanoTime() - nextTick >= 0;
        if (tick) {
          fence.prepareIfWanted();
          nextTick = System.nanoTime() + TICK_NANOS;
          engine.recount();
          engine.deaths.tick();
          engine.waits.tick();
        }
        if (visitAll(tick, true) > 0) {
          linger(nextTick);
        } else {
          LockSupport.parkNanos(nextTick - System.nanoTime());
        }
      }
    } catch (RuntimeException | Error e) {
      engine.aborter.abort(1, "background progress failed: " + Threads.trace(e));
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is a step between spinning and sleeping.
  private void linger(long nextTick) {
    long now = System.nanoTime();
    for (long until = now + LINGER_NANOS; now - until < 0 && now - nextTick < 0; ) {
      if (visitAll(false, false) > 0) {
        until = System.nanoTime() + LINGER_NANOS;
      } else {
        Thread.yield();
      }
      now = System.nanoTime();
    }
  }

  private int visitAll(boolean tick, boolean arm) {
    int work = 0;
    for (Endpoint endpoint : engine.endpoints()) {
      // These racy reads can only put off a visit, or cause one that was not needed.
      if (endpoint.attended || !endpoint.sleepers.isEmpty()) {
        endpoint.adopted = false;
        endpoint.swept = false;
        if (tick) {
          endpoint.attended = false;
          // A user who calls seldom, and finds each message waiting, would take long to earn one.
          endpoint.progress.requestSweep();
        }
      } else if (tick || endpoint.adopted) {
        endpoint.adopted = true;
        work += visit(endpoint, arm);
      }
    }
    return work;
  }

  private static int visit(Endpoint endpoint, boolean arm) {
    if (!endpoint.tryLock()) {
      return 0;
    }
    try {
      boolean stood = arm && endpoint.arm();
      // One sweep after the arming has settled is enough: any later frame disarms the port.
      if (stood
          && endpoint.swept
          && !endpoint.progress.hasQueued()
          && !endpoint.progress.isStalled()) {
        return 0;
      }
      int work = endpoint.progress.sweep();
      endpoint.swept = stood && work == 0;
      return work;
    } finally {
      endpoint.unlock();
    }
  }
}
