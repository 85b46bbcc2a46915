package cohort.internal.engine;

import cohort.Pending;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives an operation a value. The first {@link #get} after the operation has succeeded computes it,
 * on the user's thread and outside the endpoint's lock, so the computation may run users' code.
 */
public final class PendingValue<T> extends RequestView implements Pending<T> {
  private final ReentrantLock computing = new ReentrantLock();
  private @Nullable Supplier<T> computation;
  private @Nullable T value;
  private @Nullable RuntimeException failure;

  /** The operation has been started. */
  public PendingValue(Operation operation, Supplier<T> computation) {
    super(operation);
    this.computation = computation;
  }

  @Override
  @SuppressWarnings("NullAway") // The value is null only if the computation returned that.
  public T get() {
    operation.await();
    computing.lock();
    try {
      if (computation != null) {
        compute(computation);
      }
      if (failure != null) {
        throw failure;
      }
      return value;
    } finally {
      computing.unlock();
    }
  }

  private void compute(Supplier<T> once) {
    try {
      value = once.get();
    } catch (RuntimeException e) {
      failure = e;
    }
    computation = null;
  }
}
