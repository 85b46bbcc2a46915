package cohort.internal.rma;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Request;
import cohort.internal.engine.Context;
import cohort.internal.engine.EndpointLock;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which epochs one rank has open on a window. Each change is checked and made in one step under a
 * latch, which is held for a few instructions and costs a rank with one thread no atomic.
 * Operations only read {@link #open} and {@link Part#open}: the program orders them after the call
 * that opened their epoch.
 */
final class Epochs {
  /** What covers the whole window. */
  enum Whole {
    NONE,
    FENCE,
    START,
    LOCK_ALL,
    CLOSED
  }

  /** Whether every part may be accessed. */
  boolean open;

  Whole whole = Whole.NONE;

  /** How the whole window is locked, unless that was only asserted. */
  @Nullable LockMode lockOfAll;

  /** The targets of a start, and the messages that will end a post. */
  int @Nullable [] started;

  @Nullable List<Request> posted;

  private final Context context;
  private final EndpointLock latch;

  /**
   * A list through {@link Part#nextListed} of every locked part, and of some that were. Only a look
   * at it removes those, which spares an unlock the latch.
   */
  private @Nullable Part listed;

  Epochs(Context context) {
    this.context = context;
    latch = new EndpointLock(context.endpoint.engine);
  }

  /** Reserves a part for a lock, which ends any fence's epoch. */
  void beginLock(Part part, LockMode mode) {
    latch.lock();
    boolean allowed = part.lock == null && isIdle();
    if (allowed) {
      setWhole(Whole.NONE);
      part.lock = mode;
      if (!part.isListed) {
        list(part);
      }
    }
    latch.unlock();
    if (!allowed) {
      throw cannotLock(part);
    }
  }

  private MpiException cannotLock(Part part) {
    return refuse("lock", isIdle() ? "this rank has already locked rank " + part.rank : null);
  }

  private void list(Part part) {
    part.isListed = true;
    part.nextListed = listed;
    listed = part;
  }

  /** The caller holds the latch. */
  private boolean anyLocked() {
    for (Part first; (first = listed) != null && first.lock == null; listed = first.nextListed) {
      first.isListed = false;
    }
    return listed != null;
  }

  /** Ends access to a locked part. The part stays reserved until {@link #forgetLock}. */
  LockMode endLock(Part part) {
    LockMode mode = part.lock;
    if (mode == null || !part.open) {
      throw notLocked(part);
    }
    part.open = false;
    return mode;
  }

  private MpiException notLocked(Part part) {
    return refuse("unlock", isIdle() ? "this rank holds no lock on rank " + part.rank : null);
  }

  void forgetLock(Part part) {
    VarHandle.releaseFence();
    part.lock = null;
  }

  /** Moves to an epoch on the whole window, from none or from a fence's. */
  void begin(String call, Whole next) {
    latch.lock();
    boolean exposed = posted != null && (next == Whole.FENCE || next == Whole.CLOSED);
    boolean allowed = isIdle() && !anyLocked() && !exposed;
    if (allowed) {
      setWhole(next);
    }
    latch.unlock();
    if (!allowed) {
      throw refuse(call, null);
    }
  }

  /** Stops access under a lock-all, whose epoch lasts until {@link #end}. */
  void endLockAll() {
    latch.lock();
    boolean allowed = whole == Whole.LOCK_ALL && open;
    open &= !allowed;
    latch.unlock();
    if (!allowed) {
      throw refuse("unlockAll", "this rank has not called lockAll");
    }
  }

  void end() {
    VarHandle.releaseFence();
    whole = Whole.NONE;
  }

  /** Closes whatever is open, and returns what covered the whole window. */
  Whole close() {
    latch.lock();
    Whole was = whole;
    setWhole(Whole.CLOSED);
    latch.unlock();
    return was;
  }

  boolean hasLocks() {
    latch.lock();
    boolean any = anyLocked();
    latch.unlock();
    return any;
  }

  private boolean isIdle() {
    return whole == Whole.NONE || whole == Whole.FENCE;
  }

  private void setWhole(Whole next) {
    open = false;
    if (whole != next) {
      whole = next;
    }
  }

  void checkUsable(String call) {
    if (whole == Whole.CLOSED) {
      throw refuse(call, null);
    }
  }

  /** The error for a call out of order; without a reason, it tells what is open. */
  MpiException refuse(String call, @Nullable String reason) {
    if (whole == Whole.CLOSED) {
      return context.error(ErrorClass.WIN, call, "the window has been freed");
    }
    String state =
        switch (whole) {
          case LOCK_ALL -> "this rank has locked the whole window; call unlockAll first";
          case START -> "this rank has called start; call complete first";
          default ->
              hasLocks()
                  ? "this rank holds a lock on the window; call unlock first"
                  : "this rank has called post; call await first";
        };
    return context.error(ErrorClass.RMA_SYNC, call, reason != null ? reason : state);
  }
}
