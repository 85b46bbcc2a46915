package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.PersistentRequest;
import cohort.Status;
import java.util.concurrent.CompletableFuture;

/** Lets the user start any operation again and again. */
public class Persistent extends RequestView implements PersistentRequest {
  /** Whether a future reports this run's end, so that no wait need do so. */
  private volatile boolean promised;

  public Persistent(Operation operation) {
    super(operation);
    operation.endpoint.lock();
    operation.context.pin();
    operation.endpoint.unlock();
  }

  @Override
  public void start() {
    operation.checkNotFreed("start");
    if (operation.isActive() && !(promised && operation.isDone())) {
      throw operation.context.error(
          ErrorClass.REQUEST,
          "start",
          "the " + operation.call + " request is still active; wait for it first");
    }
    if (promised) {
      promised = false;
    }
    operation.launch();
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    CompletableFuture<Status> future = super.toFuture();
    promised = true;
    return future;
  }

  @Override
  public void free() {
    operation.free();
    operation.endpoint.lock();
    try {
      operation.context.unpin();
    } finally {
      operation.endpoint.unlock();
    }
  }
}
