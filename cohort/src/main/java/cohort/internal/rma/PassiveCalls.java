package cohort.internal.rma;

import static cohort.WindowAssertion.NO_CHECK;
import static cohort.internal.rma.LockWords.WINDOW;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.Group;
import cohort.LockType;
import cohort.WindowAssertion;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Watch;
import cohort.internal.rma.Epochs.Whole;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The synchronisation in which the target takes no part: locks and flushes. */
abstract class PassiveCalls extends ActiveCalls {
  /** Whether the program has promised to take no locks. */
  boolean noLocks;

  PassiveCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
  }

  @Override
  public final void lock(LockType type, int target) {
    lock(modeOf("lock", type), target, false);
  }

  @Override
  public final void lock(LockType type, int target, WindowAssertion... assertions) {
    lock(modeOf("lock", type), target, has("lock", assertions, NO_CHECK));
  }

  private void lock(LockMode mode, int target, boolean unchecked) {
    if (target == Comm.PROC_NULL) {
      return;
    }
    Part part = part("lock", target);
    epochs.beginLock(part, mode);
    part.unchecked = true;
    boolean held = false;
    try {
      if (!unchecked) {
        locks.acquire(mode, target);
        part.unchecked = false;
      }
      held = true;
    } finally {
      part.open = true;
      if (!held) {
        unlock(target);
      }
    }
  }

  @Override
  public final void unlock(int target) {
    if (target == Comm.PROC_NULL) {
      return;
    }
    Part part = part("unlock", target);
    LockMode mode = epochs.endLock(part);
    try {
      courier.flush("unlock", part, false);
    } finally {
      release(part.unchecked ? null : mode, target);
      epochs.forgetLock(part);
    }
  }

  /** The atomic that releases a lock is also the fence that completes the stores before it. */
  private void release(@Nullable LockMode mode, int word) {
    if (mode == null) {
      VarHandle.fullFence();
    } else {
      locks.release(mode, word);
    }
  }

  @Override
  public final void lockAll(LockType type) {
    lockAll(modeOf("lockAll", type), false);
  }

  @Override
  public final void lockAll(LockType type, WindowAssertion... assertions) {
    lockAll(modeOf("lockAll", type), has("lockAll", assertions, NO_CHECK));
  }

  private void lockAll(LockMode mode, boolean unchecked) {
    epochs.begin("lockAll", Whole.LOCK_ALL);
    try {
      if (!unchecked) {
        locks.acquire(mode, WINDOW);
      }
    } catch (RuntimeException e) {
      epochs.end();
      throw e;
    }
    epochs.lockOfAll = unchecked ? null : mode;
    epochs.open = true;
  }

  @Override
  public final void unlockAll() {
    epochs.endLockAll();
    try {
      courier.flush("unlockAll", null, false);
    } finally {
      release(epochs.lockOfAll, WINDOW);
      epochs.end();
    }
  }

  /** For closing: completes every operation, and ends what was open. */
  final void endAll(Whole was) {
    try {
      Failure.unlessGone(() -> completeAll("close"));
    } finally {
      for (Part part : parts) {
        if (part.open && part.lock != null) {
          release(part.unchecked ? null : part.lock, part.rank);
        }
        part.open = false;
      }
      if (was == Whole.LOCK_ALL) {
        release(epochs.lockOfAll, WINDOW);
      }
      endActive();
    }
  }

  @Override
  public final Group lockHolders(int target) {
    epochs.checkUsable("lockHolders");
    BitSet holders = locks.holders("lockHolders", part("lockHolders", target).rank);
    holders.or(locks.holders("lockHolders", WINDOW));
    return group().incl(holders.stream().toArray());
  }

  @Override
  public final void flush(int target) {
    flush("flush", target, false);
    // A later load must not pass the stores that this completes.
    VarHandle.fullFence();
  }

  @Override
  public final void flushLocal(int target) {
    flush("flushLocal", target, true);
    VarHandle.acquireFence();
  }

  private void flush(String call, int target, boolean local) {
    Part part = accessible(call, target);
    if (part != null && part.start == Part.FAR) {
      courier.flush(call, part, local);
    }
  }

  @Override
  public final void flushAll() {
    checkSomeEpoch("flushAll");
    completeAll("flushAll");
  }

  @Override
  public final void flushLocalAll() {
    checkSomeEpoch("flushLocalAll");
    courier.flush("flushLocalAll", null, true);
    VarHandle.acquireFence();
  }

  private void checkSomeEpoch(String call) {
    epochs.checkUsable(call);
    if (!epochs.open && !epochs.hasLocks() && epochs.started == null) {
      throw epochs.refuse(call, "no epoch is open; call lock or lockAll first");
    }
  }

  @Override
  public final void sync() {
    epochs.checkUsable("sync");
    Watch.step(context.endpoint);
    VarHandle.fullFence();
  }

  private LockMode modeOf(String call, @Nullable LockType type) {
    if (type == null || noLocks) {
      throw type == null
          ? error(ErrorClass.LOCKTYPE, call, "the lock type is null")
          : error(ErrorClass.RMA_SYNC, call, "the window's hint no_locks is true");
    }
    return type == LockType.SHARED ? LockMode.SHARED : LockMode.EXCLUSIVE;
  }
}
