package cohort.internal.transport.memory;

import cohort.internal.os.Futex;
import cohort.internal.os.NativeWords;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;

/**
 * Carries wake-ups between processes. Waiting threads only ever park, so that virtual ones can wait
 * too. One thread per process listens for its bell and unparks them: in a futex or, with no native
 * calls, by looking at growing intervals.
 */
final class Bell implements Runnable {
  private static final int QUIET = 0;
  private static final int RUNG = 1;
  private static final long SHORTEST_LOOK_NANOS = 100_000;
  private static final long LONGEST_LOOK_NANOS = 8_000_000;

  /** A peer that makes no native calls cannot end a futex wait. */
  private static final long FUTEX_NANOS = 50_000_000;

  private final MemorySegment memory;
  private final boolean futex;
  private final Runnable onRing;
  private final Thread listener = new Thread(null, this, "cohort-bell", 256 << 10, false);
  private volatile boolean closed;

  Bell(MemorySegment memory, boolean nativeCalls, Runnable onRing) {
    this.memory = memory;
    this.onRing = onRing;
    futex = nativeCalls && Futex.isAvailable();
    listener.setDaemon(true);
  }

  synchronized void listen() {
    if (!listener.isAlive() && !closed) {
      listener.start();
    }
  }

  /** Rings the bell of the process that owns the given memory. */
  void ring(MemorySegment process) {
    if (NativeWords.getAndSetInt(process, Territory.BELL, RUNG) == QUIET && futex) {
      Futex.wake(process, Territory.BELL);
    }
  }

  @Override
  public void run() {
    long interval = SHORTEST_LOOK_NANOS;
    try {
      while (!closed) {
        if (NativeWords.getAndSetInt(memory, Territory.BELL, QUIET) == RUNG) {
          onRing.run();
          interval = SHORTEST_LOOK_NANOS;
        } else if (futex) {
          Futex.await(memory, Territory.BELL, QUIET, FUTEX_NANOS);
        } else {
          LockSupport.parkNanos(interval);
          interval = Math.min(LONGEST_LOOK_NANOS, interval + interval / 4);
        }
      }
    } catch (IllegalStateException unmapped) {
      if (!closed) {
        throw unmapped;
      }
    }
  }

  /** The listener ends soon after; the memory may be unmapped at once. */
  void close() {
    closed = true;
    if (listener.isAlive()) {
      ring(memory);
      LockSupport.unpark(listener);
    }
  }
}
