package cohort;

/** The error handlers that the standard names. */
enum PredefinedHandler implements ErrorHandler<ErrorHandling<?>> {
  THROW,
  FATAL,
  ABORT;

  /** Only the low byte of an exit status survives, and that of a larger code could be 0. */
  private static final int LARGEST_STATUS = 255;

  @Override
  public void handle(ErrorHandling<?> object, MpiException error) {
    if (this != THROW) {
      int status = Math.clamp(error.code(), 1, LARGEST_STATUS);
      object.abort(status, "fatal error: " + error.getMessage());
    }
  }
}
