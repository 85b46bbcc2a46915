package cohort;

import java.util.concurrent.CompletableFuture;

/**
 * A request whose operation yields a value. It can be waited for and tested like any other, alone
 * or among several.
 *
 * @param <T> the type of the value
 */
public interface Pending<T> extends Request {
  /**
   * Waits until the operation is complete, and returns its value. Every call gives the same value,
   * or throws the same exception.
   */
  T get();

  /** As {@link #toFuture}, but with the value. */
  default CompletableFuture<T> toValueFuture() {
    return toFuture().thenApply(_ -> get());
  }
}
