package mpi;

import cohort.MpiException;

/** A call that failed under {@link MPI#ERRORS_RETURN}, or came before Init or after Finalize. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1;

  private final int code;

  /** A program's own error, whose code is 0. */
  public MPIException(String message) {
    super(message);
    code = 0;
  }

  /** A program's own error, whose code is 0. */
  public MPIException(Throwable cause) {
    super(cause);
    code = 0;
  }

  MPIException(MpiException cause) {
    super("MPI_ERR_" + cause.errorClass() + ": " + cause.getMessage(), cause);
    code = Errors.codeOf(cause.errorClass());
  }

  /** One of the {@code MPI.ERR_} constants. */
  public int getErrorCode() {
    return code;
  }

  /** The same as the code ({@code MPI_Error_class}). */
  public int getErrorClass() {
    return getErrorCode();
  }
}
