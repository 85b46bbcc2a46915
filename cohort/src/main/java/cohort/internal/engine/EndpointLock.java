package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.os.ProcessFence;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Guards one endpoint, or other state of its rank. It is never held while waiting long for a peer,
 * and is not reentrant. Taking it costs one compare-and-set and releasing it a plain store. A
 * thread that has spun and yielded in vain queues up, and newcomers then stand back.
 *
 * <p>Even that compare-and-set waits for the message just written to leave the core. So a thread
 * that takes the lock many times in a row gets a {@link Lease}, and then enters by storing {@code
 * inside} and loading {@code revoked}, with no fence. Any other thread first takes the plain lock,
 * stores {@code revoked}, has the kernel fence every thread, and waits until {@code inside} is
 * false. As in Dekker's algorithm, at least one of the two sees the other's store.
 */
public final class EndpointLock {
  /** A revocation costs about as much as a thousand compare-and-sets. */
  static final int STREAK_FOR_LEASE = 8192;

  private static final int SPINS = 128;
  private static final int YIELDS = 64;
  private static final long NAP_NANOS = 50_000;
  private static final VarHandle HELD;
  private static final VarHandle INSIDE;

  static {
    try {
      HELD = MethodHandles.lookup().findVarHandle(EndpointLock.class, "held", int.class);
      INSIDE = MethodHandles.lookup().findVarHandle(Lease.class, "inside", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Never granted twice, so a former holder that was descheduled writes where nobody looks. */
  private static final class Lease {
    final Thread holder = Thread.currentThread();
    boolean inside;
    volatile boolean revoked;
  }

  private final BooleanSupplier canFence;
  private final ReentrantLock queue = new ReentrantLock(true);
  private volatile int held;
  private volatile boolean claimed;
  private volatile boolean retired;

  /** These change only under the plain lock. */
  private @Nullable Lease lease;

  private long lastThread;
  private int streak;

  /** Leases are granted once the supplier says that a {@link ProcessFence} is prepared. */
  EndpointLock(BooleanSupplier canFence) {
    this.canFence = canFence;
  }

  public EndpointLock(Engine engine) {
    this(engine.background.fence);
  }

  /** Waits for nothing but a leaseholder that is inside. */
  @SuppressWarnings("ReferenceEquality") // A thread is only ever equal to itself.
  boolean tryLock() {
    Lease current = lease;
    if (current != null && current.holder == Thread.currentThread()) {
      INSIDE.setOpaque(current, true);
      if (!current.revoked) {
        return true;
      }
      INSIDE.setRelease(current, false);
    }
    return !claimed && tryPlain();
  }

  public void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  public void unlock() {
    // Under the plain lock there is no lease, or a new one of this thread's that it is not inside.
    Lease current = lease;
    if (current != null && current.inside) {
      INSIDE.setRelease(current, false);
    } else {
      HELD.setRelease(this, 0);
    }
  }

  /** Takes the lock for ever: whoever asks for it from now on gets an exception. */
  void retire() {
    contend();
    lease = null;
    retired = true;
  }

  static MpiException retiredError() {
    return new MpiException(ErrorClass.COMM, "this rank's job has ended");
  }

  boolean isHeld() {
    Lease current = lease;
    return held != 0 || (current != null && current.inside);
  }

  boolean isLeased() {
    VarHandle.acquireFence();
    return lease != null;
  }

  private boolean tryPlain() {
    if (held != 0 || !HELD.compareAndSet(this, 0, 1)) {
      return false;
    }
    if (lease != null) {
      revoke(lease);
    }
    long thread = Thread.currentThread().threadId();
    if (thread != lastThread) {
      lastThread = thread;
      streak = 0;
    } else if (++streak == STREAK_FOR_LEASE) {
      streak = 0;
      lease = canFence.getAsBoolean() ? new Lease() : null;
    }
    return true;
  }

  private void revoke(Lease granted) {
    granted.revoked = true;
    ProcessFence.run();
    for (int round = 0; (boolean) INSIDE.getAcquire(granted); round++) {
      pause(round);
    }
    lease = null;
  }

  private void contend() {
    // Queueing behind a holder that is merely descheduled would start a convoy: each thread that
    // leaves the queue wakes the next, which takes its core while it holds the lock.
    for (int round = 0; round < SPINS + YIELDS; round++) {
      if (!claimed && tryPlain()) {
        return;
      }
      pause(round);
    }
    queue.lock();
    claimed = true;
    try {
      for (int round = 0; !tryPlain(); round++) {
        if (retired) {
          throw retiredError();
        }
        pause(round);
      }
    } finally {
      claimed = false;
      queue.unlock();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is a step between spinning and sleeping.
  private static void pause(int round) {
    if (round >= SPINS + YIELDS || round < 0) {
      LockSupport.parkNanos(NAP_NANOS);
    } else if (round >= SPINS) {
      Thread.yield();
    } else {
      Thread.onSpinWait();
    }
  }
}
