package mpi;

import cohort.MpiException;
import java.util.function.Supplier;

/** A failed call. If Cohort refused it, the cause is a {@link MpiException}. */
public class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** An error with no message. */
  public MPIException() {}

  /** An error with a message. */
  public MPIException(String message) {
    super(message);
  }

  /** An error with the message of its cause. */
  public MPIException(Throwable cause) {
    super(cause.getMessage(), cause);
  }

  MPIException(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }

  /** Makes a call that is not worth a try block of its own. */
  static <T> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  static void run(Runnable call) {
    try {
      call.run();
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }
}
