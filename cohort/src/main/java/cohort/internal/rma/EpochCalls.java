package cohort.internal.rma;

import static cohort.WindowAssertion.NO_CHECK;
import static cohort.WindowAssertion.NO_PRECEDE;
import static cohort.WindowAssertion.NO_PUT;
import static cohort.WindowAssertion.NO_STORE;
import static cohort.WindowAssertion.NO_SUCCEED;
import static cohort.internal.rma.LockWords.WINDOW;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Group;
import cohort.LockType;
import cohort.PointToPoint;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.WindowAssertion;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.MemberGroup;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.engine.Watch;
import cohort.internal.rma.Epochs.Whole;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window's synchronisation. */
abstract class EpochCalls extends WindowState {
  /** Whether the program has promised to take no locks. */
  boolean noLocks;

  private final PointToPoint messages;

  EpochCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
    messages = (PointToPointCalls) () -> context;
  }

  @Override
  public final void fence(WindowAssertion... assertions) {
    boolean last = has("fence", assertions, NO_SUCCEED, NO_PRECEDE, NO_STORE, NO_PUT);
    epochs.begin("fence", Whole.FENCE);
    try {
      completeAll("fence");
    } finally {
      // An operation that failed must not leave the other ranks waiting.
      CollectiveCalls.on(context).barrier();
      epochs.open = !last;
    }
  }

  @Override
  public final void post(Group origins, WindowAssertion... assertions) {
    has("post", assertions, NO_CHECK, NO_STORE, NO_PUT);
    int[] ranks = ranksOf("post", origins);
    if (epochs.posted != null) {
      throw epochs.refuse("post", "this rank has called post; call await first");
    }
    List<Request> ends = new ArrayList<>();
    for (int rank : ranks) {
      ends.add(signals().irecv(Buf.EMPTY, rank, Orders.COMPLETE_TAG));
      signal(rank, Orders.POST_TAG);
    }
    epochs.posted = ends;
  }

  @Override
  public final void start(Group targets, WindowAssertion... assertions) {
    has("start", assertions, NO_CHECK);
    int[] ranks = ranksOf("start", targets);
    epochs.begin("start", Whole.START);
    epochs.started = ranks;
    for (int rank : ranks) {
      signals().recv(Buf.EMPTY, rank, Orders.POST_TAG);
      parts[rank].open = true;
    }
  }

  @Override
  public final void complete() {
    epochs.checkUsable("complete");
    if (epochs.started == null) {
      throw epochs.refuse("complete", "this rank has not called start");
    }
    try {
      completeAll("complete");
    } finally {
      endStart();
      epochs.end();
    }
  }

  private void endStart() {
    int[] ranks = epochs.started;
    epochs.started = null;
    for (int i = 0; ranks != null && i < ranks.length; i++) {
      parts[ranks[i]].open = false;
      signal(ranks[i], Orders.COMPLETE_TAG);
    }
  }

  /** A wait for a signal fails on any death, since a rank that has met one may never give it. */
  private PointToPointCalls signals() {
    Context view = context.view(context.id, context.targets);
    return () -> view;
  }

  /** A dead rank must not keep the signal from the ranks after it. */
  private void signal(int rank, int tag) {
    Failure.unlessGone(() -> messages.send(Buf.EMPTY, rank, tag));
  }

  @Override
  public final void await() {
    posted("await").forEach(Request::await);
    epochs.posted = null;
    VarHandle.fullFence();
  }

  @Override
  public final boolean test() {
    boolean done = posted("test").stream().allMatch(end -> end.peek().isPresent());
    if (done) {
      await();
    }
    return done;
  }

  private List<Request> posted(String call) {
    List<Request> ends = epochs.posted;
    if (ends == null) {
      throw epochs.refuse(call, "this rank has not called post");
    }
    return ends;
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
      try {
        locks.release(mode, word);
      } catch (ProcessFailedException keeperIsGone) {
        // The word has gone with its keeper, and whoever asks for it next is told so.
      }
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
      endStart();
      if (epochs.posted != null) {
        epochs.posted.forEach(Request::cancel);
        epochs.posted = null;
      }
    }
  }

  @Override
  public final Group lockHolders(int target) {
    epochs.checkUsable("lockHolders");
    BitSet holders = locks.holders(part("lockHolders", target).rank);
    holders.or(locks.holders(WINDOW));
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

  private void completeAll(String call) {
    courier.flush(call, null, false);
    VarHandle.fullFence();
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

  /** Checks that only the allowed assertions are given, and says whether the first of those is. */
  private boolean has(String call, WindowAssertion[] given, WindowAssertion... allowed) {
    boolean found = false;
    for (WindowAssertion assertion : present(call, "the array of assertions", given)) {
      if (assertion == null || !List.of(allowed).contains(assertion)) {
        throw error(
            ErrorClass.ASSERT,
            call,
            "it takes %s, but not %s",
            List.of(allowed),
            String.valueOf(assertion));
      }
      found |= assertion == allowed[0];
    }
    return found;
  }

  private int[] ranksOf(String call, Group group) {
    if (!(group instanceof MemberGroup)) {
      throw error(
          ErrorClass.GROUP, call, "%s is not one of Cohort's groups", String.valueOf(group));
    }
    int[] ranks = group.translateRanks(group());
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] == Comm.UNDEFINED) {
        throw error(ErrorClass.GROUP, call, "the group's rank %d is not in the window", i);
      }
    }
    return ranks;
  }
}
