package cohort;

import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Runs tasks on other ranks, each of which runs one at a time. A task and its result are copied by
 * serialization, and what it throws is the cause in its future. A task that cannot be serialized is
 * refused with a {@code RejectedExecutionException}. One that has begun cannot be interrupted. Shut
 * the pool down, or {@link #close} it, to release the workers.
 */
public interface TaskPool extends ExecutorService {
  /**
   * A callable that can travel. A lambda may capture only serializable values.
   *
   * @param <T> the type of the result
   */
  @FunctionalInterface
  interface Task<T> extends Callable<T>, Serializable {}

  /** How many workers there are. */
  int workers();

  /** As {@link #submit(Callable)}; it makes a lambda serializable. */
  @SuppressWarnings("overloads") // A lambda is meant to pick this one.
  default <T> Future<T> submit(Task<T> task) {
    return submit((Callable<T>) task);
  }
}
