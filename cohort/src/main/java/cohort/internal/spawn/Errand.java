package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Pending;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Operation;
import cohort.internal.engine.PendingValue;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The request for a call that a thread of its own makes, since it waits for sockets or a JVM. */
final class Errand<T> extends Operation {
  private @Nullable T value;

  private Errand(Context context, String call) {
    super(context, call);
  }

  /** The work's errors must have passed no handler; the request shows them to the context's. */
  static <T> Pending<T> start(Context context, String call, Supplier<T> work) {
    Errand<T> errand = new Errand<>(context, call);
    errand.launch();
    Dynamics.start(call, () -> errand.run(work));
    return new PendingValue<>(errand, () -> Objects.requireNonNull(errand.value));
  }

  @Override
  protected void begin() {}

  private void run(Supplier<T> work) {
    Throwable thrown = null;
    try {
      value = work.get();
    } catch (RuntimeException | Error e) {
      thrown = e;
    }
    try {
      endpoint.lock();
    } catch (MpiException jobHasEnded) {
      // Nobody waits for the request any more.
      return;
    }
    try {
      if (thrown instanceof MpiException error) {
        // The request names the call and the rank again.
        String detail = Failure.detailOf(error);
        fail(error.errorClass(), detail, error);
      } else if (thrown != null) {
        fail(ErrorClass.OTHER, thrown.toString(), thrown);
      }
      complete();
    } finally {
      endpoint.unlock();
    }
  }
}
