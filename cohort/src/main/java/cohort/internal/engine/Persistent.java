package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.PersistentRequest;
import cohort.Status;
import java.util.Optional;

/** Lets the user start any operation again and again. */
public class Persistent implements PersistentRequest {
  final Operation operation;

  public Persistent(Operation operation) {
    this.operation = operation;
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
  public Status await() {
    return operation.await();
  }

  @Override
  public Optional<Status> test() {
    return operation.test();
  }

  @Override
  public Optional<Status> peek() {
    return operation.peek();
  }

  @Override
  public void cancel() {
    operation.cancel();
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

  @Override
  public boolean isActive() {
    return operation.isActive();
  }
}
