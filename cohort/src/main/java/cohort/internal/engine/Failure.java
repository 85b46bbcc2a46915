package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.ProcessFailedException;
import cohort.RevokedException;
import org.jspecify.annotations.Nullable;

/** Why an operation failed. The exception is made later, by the thread that the user called on. */
public record Failure(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
  static Failure ofDeath(int rank, String more) {
    return new Failure(ErrorClass.PROC_FAILED, "rank " + rank + " has died" + more, null);
  }

  /** Takes a step whose only purpose is to tell another rank something, which may not be there. */
  public static void unlessGone(Runnable step) {
    try {
      step.run();
    } catch (ProcessFailedException | RevokedException gone) {
      // Nobody is left who needs to know.
    }
  }

  /** An error's message without the call and the rank, for a call that reports it as its own. */
  public static String detailOf(MpiException error) {
    return String.valueOf(error.getMessage()).replaceFirst("^\\w+ on rank \\d+: ", "");
  }

  /** An exception of the type that goes with the class. */
  public static MpiException exception(
      ErrorClass errorClass, String message, @Nullable Throwable cause) {
    if (errorClass == ErrorClass.PROC_FAILED || errorClass == ErrorClass.PROC_FAILED_PENDING) {
      return new ProcessFailedException(
          errorClass == ErrorClass.PROC_FAILED_PENDING, message, cause);
    }
    return errorClass == ErrorClass.REVOKED
        ? new RevokedException(message, cause)
        : new MpiException(errorClass, message, cause);
  }
}
