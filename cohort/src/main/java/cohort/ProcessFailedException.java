package cohort;

import org.jspecify.annotations.Nullable;

/**
 * A call involved a process that has died; {@link FaultTolerance#failedGroup} says which. Other
 * ranks may have succeeded in the same call, and what it was to receive is undefined.
 */
public final class ProcessFailedException extends MpiException {
  private static final long serialVersionUID = 1;

  /** Of the class PROC_FAILED_PENDING if {@code pending}, and else PROC_FAILED. */
  public ProcessFailedException(boolean pending, String message, @Nullable Throwable cause) {
    super(pending ? ErrorClass.PROC_FAILED_PENDING : ErrorClass.PROC_FAILED, message, cause);
  }

  /**
   * Whether the request is a receive from any source that is still posted, and still owns its
   * buffer. After {@link FaultTolerance#ackFailed} it can be waited for again.
   */
  public boolean isPending() {
    return errorClass() == ErrorClass.PROC_FAILED_PENDING;
  }
}
