package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.PersistentRequest;

/** Lets the user start any operation again and again. */
public class Persistent extends RequestView implements PersistentRequest {
  public Persistent(Operation operation) {
    super(operation);
    operation.endpoint.lock();
    operation.context.pin();
    operation.endpoint.unlock();
  }

  @Override
  public void start() {
    operation.checkNotFreed("start");
    if (operation.isActive()) {
      throw operation.context.error(
          ErrorClass.REQUEST,
          "start",
          "the " + operation.call + " request is still active; wait for it first");
    }
    operation.launch();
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
