package cohort;

/**
 * A request for work that the program does itself, typically on another thread. It can be waited
 * for along with any other requests. See {@link Session#startRequest}.
 */
public interface GeneralizedRequest extends Request {
  /**
   * Completes the request, from any thread and only once ({@code MPI_Grequest_complete}). Waits and
   * tests then give this status.
   */
  void complete(Status status);

  /** Completes the request with {@link Status#EMPTY}. */
  default void complete() {
    complete(Status.EMPTY);
  }

  /**
   * Completes the request as failed ({@code MPI_Status_set_error}). Waits and tests then throw an
   * {@link MpiException} with this cause.
   */
  void completeExceptionally(Throwable cause);
}
