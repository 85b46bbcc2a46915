package cohort.internal.io;

import cohort.Comm;
import cohort.MpiException;
import cohort.Status;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Operation;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** The request for work that a {@link Lane}'s thread does. */
final class Chore extends Operation {
  /** Where it has been started. */
  @Nullable Lane lane;

  private final String subject;

  /** For a confined buffer: the copy that the work uses, and the buffer if that is to be filled. */
  private final Span copy = new Span();

  private @Nullable Arena copyArena;
  private @Nullable Span target;
  private long moved;

  /** The subject leads the message of a failure. */
  Chore(Context context, String call, String subject) {
    super(context, call);
    this.subject = subject;
  }

  /**
   * A packed copy, that any thread may touch, of a span that only this one may. Before the start.
   */
  Span standIn(Span data, boolean writing) {
    copyArena = Arena.ofShared();
    copy.setBytes(copyArena.allocate(data.bytes(), 8), 0, data.bytes());
    if (writing) {
      Span.copy(data, 0, copy, 0, data.bytes());
    } else {
      target = data;
    }
    return copy;
  }

  @Override
  protected void begin() {
    if (target != null) {
      confineIfNeeded(target);
    }
  }

  @Override
  public Status await() {
    if (lane != null && !isDone()) {
      lane.help(this);
    }
    return super.await();
  }

  /** Ends the work, from any thread. */
  void settle(long bytes, @Nullable MpiException failure) {
    if (target == null) {
      dropCopy();
    }
    endpoint.lock();
    try {
      moved = bytes;
      setStatus(Comm.ANY_SOURCE, Comm.ANY_TAG, bytes);
      if (failure != null) {
        fail(failure.errorClass(), subject + Failure.detailOf(failure), failure.getCause());
      }
      if (target == null) {
        complete();
      } else {
        deferToOwner();
      }
    } finally {
      endpoint.unlock();
    }
  }

  @Override
  protected void resume() {
    try {
      if (target != null) {
        Span.copy(copy, 0, target, 0, moved);
      }
    } catch (IllegalStateException closed) {
      failUnreadable(closed);
    }
    dropCopy();
    complete();
  }

  void dropCopy() {
    if (copyArena != null) {
      copyArena.close();
      copyArena = null;
    }
  }
}
