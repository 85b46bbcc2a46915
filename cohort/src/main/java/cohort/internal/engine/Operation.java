package cohort.internal.engine;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Request;
import cohort.Status;
import cohort.internal.data.Span;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Anything that starts and later completes, and the request that stands for it. It can be started
 * again once complete. The endpoint's lock guards it while it runs; the release store in {@link
 * #complete} then hands it, with its buffers, to whoever sees {@link #isDone}.
 */
public abstract class Operation extends Goal implements Request {
  /** Told of a completion under the endpoint's lock, so it must be brief and must not block. */
  public interface Listener {
    void completed(Operation operation);
  }

  private static final VarHandle RUNNING;

  static {
    try {
      RUNNING = MethodHandles.lookup().findVarHandle(Operation.class, "running", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  protected final Endpoint endpoint;
  protected Context context;

  /** The user's call, for error messages. */
  protected String call;

  @Nullable Listener listener;

  /** The only thread that may touch the buffers, if they are confined. */
  @Nullable Thread owner;

  /** Set while a wait must throw though the operation goes on: a possible sender has died. */
  volatile @Nullable Failure stall;

  int source = Comm.ANY_SOURCE;
  int tag = Comm.ANY_TAG;
  long bytes;

  @SuppressWarnings("UnusedVariable") // Reached through RUNNING.
  private boolean running;

  private boolean lent;
  private boolean active;
  private boolean freed;
  private boolean cancelled;
  private boolean deferred;
  private @Nullable Failure failure;
  private volatile @Nullable Thread waiter;

  protected Operation(Context context, String call) {
    this.context = context;
    this.call = call;
    endpoint = context.endpoint;
  }

  /** Does the operation's first step, which may complete it. The endpoint's lock is held. */
  protected abstract void begin();

  /** Goes on after {@link #deferToOwner}. */
  protected void resume() {}

  /** Calls the running operation off if it can be. The endpoint's lock is held. */
  protected void tryCancel() {}

  /**
   * For an operation that is kept for reuse: claims it, unless it is claimed already. The caller
   * holds the endpoint's lock.
   */
  public final boolean borrow() {
    if (lent) {
      return false;
    }
    VarHandle.acquireFence();
    lent = true;
    return true;
  }

  /** Ends a {@link #borrow} once the operation is complete. Needs no lock. */
  public final void giveBack() {
    VarHandle.releaseFence();
    lent = false;
  }

  /** Prepares an idle operation for another call, on the same endpoint. */
  public final void reuseFor(Context context, String call) {
    if (this.context != context) {
      this.context = context;
    }
    this.call = call;
  }

  /** Starts the operation; the caller holds the endpoint's lock. */
  public final void startLocked() {
    assert endpoint.isLocked() && isDone();
    RUNNING.set(this, true);
    active = true;
    cancelled = false;
    failure = null;
    owner = null;
    begin();
  }

  /**
   * A whole blocking call: starts the operation, releases the endpoint's lock, which the caller
   * holds, and {@linkplain #finish finishes}.
   */
  public final void runAndUnlock() {
    endpoint.callerWaits = true;
    try {
      startLocked();
    } finally {
      endpoint.callerWaits = false;
      endpoint.unlock();
    }
    finish();
  }

  /** Starts the operation, and returns it. */
  public final Operation launch() {
    endpoint.drive();
    endpoint.lock();
    try {
      startLocked();
    } finally {
      endpoint.unlock();
    }
    return this;
  }

  /** Tells a listener when this started operation is complete, which may be at once. */
  public final void whenDone(Listener told) {
    endpoint.lock();
    try {
      if (isDone()) {
        told.completed(this);
      } else {
        listener = told;
      }
    } finally {
      endpoint.unlock();
    }
  }

  public final boolean isDone() {
    return !(boolean) RUNNING.getAcquire(this);
  }

  /** Null unless the operation has failed. */
  public final @Nullable Failure failure() {
    return failure;
  }

  public final Status currentStatus() {
    return new Status(source, tag, bytes, cancelled);
  }

  protected final void setStatus(int source, int tag, long bytes) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
  }

  /** Takes a complete part's status, and whether it was cancelled. */
  protected final void copyStatus(Operation part) {
    setStatus(part.source, part.tag, part.bytes);
    cancelled = part.cancelled;
  }

  /** Records why the operation will have failed when it completes. The first reason stands. */
  protected final void fail(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
    if (failure == null) {
      failure = new Failure(errorClass, detail, cause);
    }
  }

  protected final void fail(Failure why) {
    fail(why.errorClass(), why.detail(), why.cause());
  }

  /** Ends a running operation that no queue holds any more, with nothing moved. */
  final void abort(Failure why) {
    fail(why);
    bytes = 0;
    if (deferred) {
      deferred = false;
      endpoint.progress.undefer(this);
    }
    complete();
  }

  /** If another operation has failed, this one will have failed for the same reason. */
  protected final void inheritFailure(Operation other) {
    if (failure == null && other.failure != null) {
      failure = other.failure;
    }
  }

  /** For the exceptions of a segment whose arena is closed or belongs to another thread. */
  protected final void failUnreadable(RuntimeException cause) {
    fail(ErrorClass.BUFFER, "cannot use the buffer: " + cause.getMessage(), cause);
  }

  @SuppressWarnings("ReferenceEquality") // A thread is its identity.
  protected final void complete() {
    Listener told = listener;
    RUNNING.setRelease(this, false);
    if (told != null) {
      told.completed(this);
    }
    // A waiter names itself before it takes the lock for its last look, so it cannot be missed.
    Thread thread = waiter;
    if (thread != null && thread != Thread.currentThread()) {
      LockSupport.unpark(thread);
    }
  }

  protected final void markCancelled() {
    cancelled = true;
  }

  final void completeCancelled() {
    markCancelled();
    setStatus(Comm.ANY_SOURCE, Comm.ANY_TAG, 0);
    complete();
  }

  /** Ties the operation to the calling thread if only one thread may touch the span. */
  protected final void confineIfNeeded(Span span) {
    if (span.isConfined()) {
      owner = Thread.currentThread();
    }
  }

  /** Whether it was started over memory that only one thread may touch. */
  boolean isConfined() {
    return owner != null;
  }

  @SuppressWarnings("ReferenceEquality") // A thread is its identity.
  final boolean isOnOwnerThread() {
    return owner == null || owner == Thread.currentThread();
  }

  /** Has {@link #resume} called the next time that the owner's thread makes progress. */
  protected final void deferToOwner() {
    if (!deferred) {
      deferred = true;
      endpoint.progress.defer(this);
      endpoint.sleepers.wakeAll();
    }
  }

  /** Has {@link #resume} called the next time that any thread makes progress. */
  final void resumeSoon() {
    if (!deferred) {
      deferred = true;
      endpoint.progress.defer(this);
      endpoint.sleepers.wakeFirst();
    }
  }

  final void resumeOnOwner() {
    deferred = false;
    if (!isDone()) {
      resume();
    }
  }

  /** Waits, and throws if the operation failed. Unlike {@link #await}, it allocates nothing. */
  public final void finish() {
    while (!isDone()) {
      checkOwner();
      Waiter.await(this);
      checkNotStalled();
    }
    report(true);
  }

  @Override
  public Status await() {
    checkNotFreed("await");
    finish();
    return currentStatus();
  }

  @Override
  public Optional<Status> test() {
    return poll("test", true);
  }

  @Override
  public Optional<Status> peek() {
    return poll("peek", false);
  }

  private Optional<Status> poll(String request, boolean deactivate) {
    checkNotFreed(request);
    if (!isDone()) {
      Waiter.step(endpoint.alone);
      if (!isDone()) {
        checkNotStalled();
        return Optional.empty();
      }
    }
    report(deactivate);
    return Optional.of(currentStatus());
  }

  @Override
  public void cancel() {
    checkNotFreed("cancel");
    endpoint.lock();
    try {
      if (!isDone()) {
        tryCancel();
      }
    } finally {
      endpoint.unlock();
    }
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    return Promise.of(this);
  }

  @Override
  public void free() {
    checkNotFreed("free");
    freed = true;
    active = false;
  }

  @Override
  public final boolean isActive() {
    return active;
  }

  /** Tells the user of a completed operation. */
  final void report(boolean deactivate) {
    if (deactivate) {
      active = false;
    }
    if (failure != null) {
      throw exception(failure);
    }
  }

  final void setActive(boolean active) {
    this.active = active;
  }

  private MpiException exception(Failure why) {
    return context.error(why.errorClass(), call, why.detail(), why.cause());
  }

  final void checkNotStalled() {
    Failure why = stall;
    if (why != null) {
      throw exception(why);
    }
  }

  final void checkNotFreed(String request) {
    if (freed) {
      throw context.error(ErrorClass.REQUEST, request, "the " + call + " request has been freed");
    }
  }

  /** A wait on any other thread could never end. */
  final void checkOwner() {
    if (!isOnOwnerThread()) {
      throw context.error(
          ErrorClass.BUFFER,
          call,
          "the buffer is confined to the thread that started the request; wait on that thread,"
              + " or allocate it from Arena.ofShared()");
    }
  }

  @Override
  final boolean isReached() {
    return isDone() || stall != null;
  }

  @Override
  final Endpoint[] endpoints() {
    return endpoint.alone;
  }

  @Override
  final void watch(@Nullable Thread thread) {
    waiter = thread;
  }
}
