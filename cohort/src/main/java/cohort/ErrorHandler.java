package cohort;

/**
 * Sees each error of a communicator, session, window or file, on the thread that made the failed
 * call and with no lock held ({@code MPI_Comm_create_errhandler} and its kin). When it returns, the
 * call throws the error; it may throw something else instead.
 *
 * @param <T> the type of the object
 */
@FunctionalInterface
public interface ErrorHandler<T> {
  /** Does nothing, so the call just throws. The default ({@code MPI_ERRORS_RETURN}). */
  ErrorHandler<ErrorHandling<?>> THROW = PredefinedHandler.THROW;

  /** Ends the job, with the error's code as exit status ({@code MPI_ERRORS_ARE_FATAL}). */
  ErrorHandler<ErrorHandling<?>> FATAL = PredefinedHandler.FATAL;

  /** Aborts the object, which in Cohort ends the job as well ({@code MPI_ERRORS_ABORT}). */
  ErrorHandler<ErrorHandling<?>> ABORT = PredefinedHandler.ABORT;

  /** Handles an error of the object. */
  void handle(T object, MpiException error);
}
