package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Guards one endpoint. Taking it costs one compare-and-set and releasing it a plain store, with no
 * fence to drain the message just written. It is never held while waiting for a peer, and is not
 * reentrant. A thread that has spun in vain queues up, and newcomers then stand back.
 */
final class EndpointLock {
  private static final int SPINS = 128;
  private static final int YIELDS = 64;
  private static final long NAP_NANOS = 50_000;
  private static final VarHandle HELD;

  static {
    try {
      HELD = MethodHandles.lookup().findVarHandle(EndpointLock.class, "held", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private final ReentrantLock queue = new ReentrantLock(true);
  private volatile int held;
  private volatile boolean claimed;
  private volatile boolean retired;

  boolean tryLock() {
    return !claimed && held == 0 && HELD.compareAndSet(this, 0, 1);
  }

  void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  void unlock() {
    HELD.setRelease(this, 0);
  }

  /** Takes the lock for ever: whoever asks for it from now on gets an exception. */
  void retire() {
    lock();
    retired = true;
  }

  boolean isHeld() {
    return held != 0;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is a step between spinning and sleeping.
  private void contend() {
    for (int i = 0; i < SPINS; i++) {
      Thread.onSpinWait();
      if (tryLock()) {
        return;
      }
    }
    queue.lock();
    claimed = true;
    try {
      for (int i = 0; held != 0 || !HELD.compareAndSet(this, 0, 1); i++) {
        if (retired) {
          throw new MpiException(ErrorClass.COMM, "this rank's job has ended");
        } else if (i < SPINS) {
          Thread.onSpinWait();
        } else if (i < SPINS + YIELDS) {
          Thread.yield();
        } else {
          LockSupport.parkNanos(NAP_NANOS);
        }
      }
    } finally {
      claimed = false;
      queue.unlock();
    }
  }
}
