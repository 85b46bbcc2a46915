package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.Status;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Completes a future when an operation does. It copies the outcome under the endpoint's lock, so
 * the operation may be waited for, or started again, meanwhile. A virtual thread waits for that
 * copy as any thread would, which is what makes the progress, and completes the future unlocked.
 */
final class Promise extends Operation implements Operation.Listener {
  private final Operation target;

  /** An earlier promise on the same operation. */
  private @Nullable Listener earlier;

  private Promise(Operation target) {
    super(target.context, target.call);
    this.target = target;
  }

  static CompletableFuture<Status> of(Operation target) {
    target.checkNotFreed("toFuture");
    if (target.isConfined()) {
      throw target.context.error(
          ErrorClass.BUFFER,
          "toFuture",
          "the buffer of the "
              + target.call
              + " request is confined to one thread, and another must complete a future;"
              + " allocate it from Arena.ofShared()");
    }
    CompletableFuture<Status> future = new CompletableFuture<>();
    Promise promise = new Promise(target);
    promise.launch();
    if (promise.isDone()) {
      promise.keep(future);
    } else {
      Thread.ofVirtual().name("cohort-future").start(() -> promise.keep(future));
    }
    return future;
  }

  private void keep(CompletableFuture<Status> future) {
    try {
      future.complete(await());
    } catch (RuntimeException | Error failed) {
      future.completeExceptionally(failed);
    }
  }

  @Override
  protected void begin() {
    if (target.isDone()) {
      copyOutcome();
    } else {
      earlier = target.listener;
      target.listener = this;
      if (target.stall != null) {
        // A future cannot be waited for twice, so the receive has to end.
        endpoint.faults().judgePosted();
      }
    }
  }

  @Override
  public void completed(Operation operation) {
    target.listener = earlier;
    if (earlier != null) {
      earlier.completed(operation);
    }
    copyOutcome();
  }

  private void copyOutcome() {
    copyStatus(target);
    inheritFailure(target);
    complete();
  }
}
