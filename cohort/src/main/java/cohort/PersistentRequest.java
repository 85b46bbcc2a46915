package cohort;

/** An operation whose arguments are fixed once, to be started many times. It begins inactive. */
public interface PersistentRequest extends Request {
  /** Starts the operation again; the request must be inactive ({@code MPI_Start}). */
  void start();

  /** Starts each request, in order ({@code MPI_Startall}). */
  static void startAll(PersistentRequest... requests) {
    for (PersistentRequest request : requests) {
      request.start();
    }
  }
}
