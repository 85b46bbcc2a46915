package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation made of others, written as a state machine. Each {@link #advance} starts some parts,
 * and the next comes when all of those are complete. Any thread may run it, under the endpoint's
 * lock. If a part fails, the task will have failed, but it goes on so that no peer hangs.
 */
public abstract class Task extends Operation implements Operation.Listener {
  private int pending;
  private @Nullable Stragglers stragglers;

  protected Task(Context context, String call) {
    super(context, call);
  }

  /** Returns to the first step, on the thread that starts the task. */
  protected abstract void rewind();

  /**
   * Takes the next step, and returns true if that was the last; no part may be running then. If it
   * throws, the task fails at once.
   */
  protected abstract boolean advance();

  /** Starts a part of the same endpoint, which the next step waits for. */
  protected final void run(Operation part) {
    pending++;
    start(part, this);
  }

  /** Calls a part off if it can be, and then takes the next step without waiting for a poll. */
  protected final void cancelPart(Operation part) {
    if (!part.isDone()) {
      pending++;
      part.tryCancel();
      if (--pending == 0) {
        proceed();
      }
    }
  }

  /** Starts a part that no step waits for until {@link #joinStragglers}. */
  protected final void runBehind(Operation part) {
    if (stragglers == null) {
      stragglers = new Stragglers();
    }
    stragglers.running++;
    start(part, stragglers);
  }

  /** Makes the next step wait for everything that {@link #runBehind} has started. */
  protected final void joinStragglers() {
    if (stragglers != null && stragglers.running > 0 && !stragglers.joined) {
      stragglers.joined = true;
      pending++;
    }
  }

  /** Makes the next step wait for one part that {@link #runBehind} started and that still runs. */
  protected final void join(Operation part) {
    Objects.requireNonNull(stragglers).running--;
    part.listener = this;
    pending++;
  }

  @SuppressWarnings("ReferenceEquality") // Only spares the store its barrier.
  private static void start(Operation part, Listener listener) {
    if (part.listener != listener) {
      part.listener = listener;
    }
    part.startLocked();
  }

  @Override
  protected final void begin() {
    context.pin();
    pending = 0;
    rewind();
    proceed();
  }

  @Override
  protected final void resume() {
    proceed();
  }

  final void proceed() {
    if (!isOnOwnerThread()) {
      deferToOwner();
      return;
    }
    // The extra count keeps parts that complete at once from scheduling the task.
    pending++;
    while (pending == 1) {
      if (advanceOrFail()) {
        context.unpin();
        complete();
        return;
      }
    }
    pending--;
  }

  private boolean advanceOrFail() {
    try {
      return advance();
    } catch (MpiException e) {
      fail(e.errorClass(), String.valueOf(e.getMessage()), e);
    } catch (RuntimeException e) {
      fail(ErrorClass.OTHER, e.toString(), e);
    }
    return true;
  }

  @Override
  public final void completed(Operation part) {
    inheritFailure(part);
    countDown();
  }

  private void countDown() {
    if (--pending == 0) {
      endpoint.progress.schedule(this);
    }
  }

  private final class Stragglers implements Listener {
    int running;
    boolean joined;

    @Override
    public void completed(Operation part) {
      inheritFailure(part);
      if (--running == 0 && joined) {
        joined = false;
        countDown();
      }
    }
  }
}
