package cohort.internal.comm;

import cohort.ErrorClass;
import cohort.GeneralizedRequest;
import cohort.MpiException;
import cohort.Status;
import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import cohort.internal.engine.RequestView;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A generalized request: an operation that runs until the program says that it is complete. */
final class UserRequest extends RequestView implements GeneralizedRequest {
  private final Checks checks;
  private final Consumer<GeneralizedRequest> onCancel;

  UserRequest(Context context, Consumer<GeneralizedRequest> onCancel) {
    super(new Work(context).launch());
    checks = new Checks(context, "complete");
    this.onCancel = onCancel;
  }

  @Override
  public void complete(Status status) {
    settle(checks.present("the status", status), null);
  }

  @Override
  public void completeExceptionally(Throwable cause) {
    settle(Status.EMPTY, checks.present("the cause", cause));
  }

  private void settle(Status status, @Nullable Throwable cause) {
    if (!((Work) operation).settle(status, cause)) {
      throw checks.error(ErrorClass.REQUEST, "the generalized request is complete already");
    }
  }

  @Override
  public void cancel() {
    super.cancel();
    if (!operation.isDone()) {
      onCancel.accept(this);
    }
  }

  private static final class Work extends Operation {
    Work(Context context) {
      super(context, "generalized request");
    }

    @Override
    protected void begin() {}

    /** False if it was complete already. */
    boolean settle(Status status, @Nullable Throwable cause) {
      ErrorClass errorClass =
          cause instanceof MpiException mpi ? mpi.errorClass() : ErrorClass.OTHER;
      String detail = String.valueOf(cause);
      endpoint.lock();
      try {
        if (isDone()) {
          return false;
        }
        setStatus(status.source(), status.tag(), status.bytes());
        if (status.cancelled()) {
          markCancelled();
        }
        if (cause != null) {
          fail(errorClass, detail, cause);
        }
        complete();
        return true;
      } finally {
        endpoint.unlock();
      }
    }
  }
}
