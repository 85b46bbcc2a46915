package cohort;

/**
 * An object whose errors pass through an {@link ErrorHandler} before they are thrown.
 *
 * @param <T> the type as which the handler sees the object
 */
public interface ErrorHandling<T> {
  /** The handler in force ({@code MPI_Comm_get_errhandler} and its kin). */
  ErrorHandler<? super T> errorHandler();

  /** Replaces the handler, on this rank alone ({@code MPI_Comm_set_errhandler} and its kin). */
  void setErrorHandler(ErrorHandler<? super T> handler);

  /**
   * Shows an error to the handler, and returns if that does ({@code MPI_Comm_call_errhandler} and
   * its kin). A library follows it with {@code throw error}.
   */
  void callErrorHandler(MpiException error);

  /** Ends every process of the job with the given exit status, and tells the user why. */
  void abort(int status, String reason);

  /** Ends every process of the job, with the given exit status ({@code MPI_Abort}). */
  default void abort(int status) {
    abort(status, "abort was called with status " + status);
  }
}
