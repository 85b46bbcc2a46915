package cohort.internal.comm;

import cohort.ErrorHandling;
import cohort.MpiException;
import cohort.internal.engine.Context;
import java.util.function.Consumer;

/**
 * Error handling for any object with a context. The object stores its handler, and passes itself to
 * {@link Context#setErrorHandler}.
 *
 * @param <T> the public type that the object implements
 */
public interface ErrorCalls<T> extends ErrorHandling<T>, Consumer<MpiException> {
  Context context();

  @Override
  @SuppressWarnings("unchecked") // T is the object's own type.
  default void callErrorHandler(MpiException error) {
    errorHandler().handle((T) this, error);
  }

  @Override
  default void accept(MpiException error) {
    callErrorHandler(error);
  }

  @Override
  default void abort(int status, String reason) {
    context().endpoint.engine.aborter.abort(status, reason);
  }
}
