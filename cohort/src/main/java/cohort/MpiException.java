package cohort;

import org.jspecify.annotations.Nullable;

/** A failed MPI call. The message names the call, the rank and the cause. */
public class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorClass errorClass;
  private final int code;

  /** An error of the given class. */
  public MpiException(ErrorClass errorClass, String message) {
    this(errorClass, message, null);
  }

  /** An error of the given class that another exception caused. */
  public MpiException(ErrorClass errorClass, String message, @Nullable Throwable cause) {
    this(errorClass, errorClass.code(), message, cause);
  }

  MpiException(ErrorClass errorClass, int code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.errorClass = errorClass;
    this.code = code;
  }

  /** The number of this error: that of its class, or one from {@link ErrorCodes}. */
  public int code() {
    return code;
  }

  /** The standard's class of this error, or OTHER for a user's class ({@code MPI_Error_class}). */
  public ErrorClass errorClass() {
    return errorClass;
  }
}
