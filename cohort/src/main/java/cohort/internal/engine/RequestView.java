package cohort.internal.engine;

import cohort.Request;
import cohort.Status;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A request that stands for an operation, and adds calls of its own. */
public abstract class RequestView implements Request {
  protected final Operation operation;

  protected RequestView(Operation operation) {
    this.operation = operation;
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
  public CompletableFuture<Status> toFuture() {
    return operation.toFuture();
  }

  @Override
  public void free() {
    operation.free();
  }

  @Override
  public boolean isActive() {
    return operation.isActive();
  }
}
