package cohort;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An operation that has started. Its buffers belong to Cohort until a wait or a test reports it
 * complete. From then on the request is <em>inactive</em>: it keeps giving the same status, or the
 * same exception, and the calls that pick among several requests pass over it.
 *
 * <p>The static calls take requests of any communicators and endpoints, and pass over null entries.
 * If a request has failed, they throw its exception. Waiting ignores interrupts, and keeps the
 * thread's interrupt flag.
 */
public interface Request {
  /** Waits until the operation is complete ({@code MPI_Wait}). */
  Status await();

  /** The status if the operation is complete ({@code MPI_Test}). */
  Optional<Status> test();

  /** Like {@link #test}, but leaves the request active ({@code MPI_Request_get_status}). */
  Optional<Status> peek();

  /**
   * Asks that a send or a receive be called off ({@code MPI_Cancel}). It must still be waited for,
   * and {@link Status#cancelled} then says whether it was called off or had gone too far.
   */
  void cancel();

  /**
   * A future that completes as {@link #await} would return or throw, with no thread waiting or
   * testing. The buffers are the caller's again from then on, and a persistent request may be
   * started again. Stages that depend on it run on a virtual thread of their own, and may block and
   * call MPI.
   *
   * <p>Like {@link #peek}, it leaves the request active. Cancelling the future does nothing to the
   * operation: use {@link #cancel}.
   *
   * @throws MpiException if a buffer is a confined segment, which no other thread may touch
   */
  CompletableFuture<Status> toFuture();

  /**
   * Gives up the handle, which throws if used again; the operation goes on ({@code
   * MPI_Request_free}). Dropping the reference does the same.
   */
  void free();

  /** Whether the operation has started and no wait or test has yet reported it complete. */
  boolean isActive();

  /**
   * One of several requests that is complete.
   *
   * @param index the request's position among them
   * @param status its status
   */
  record Completion(int index, Status status) {}

  /** Waits for all, even if some fail, and returns their statuses ({@code MPI_Waitall}). */
  static List<Status> awaitAll(Request... requests) {
    return Mpi.completeAll("awaitAll", requests, true, true).orElseThrow();
  }

  /** As {@link #awaitAll(Request...)}. */
  static List<Status> awaitAll(List<? extends Request> requests) {
    return awaitAll(requests.toArray(new Request[0]));
  }

  /** All the statuses if all are complete; otherwise changes nothing ({@code MPI_Testall}). */
  static Optional<List<Status>> testAll(Request... requests) {
    return Mpi.completeAll("testAll", requests, false, true);
  }

  /** Like {@link #testAll}, but leaves them active ({@code MPI_Request_get_status_all}). */
  static Optional<List<Status>> peekAll(Request... requests) {
    return Mpi.completeAll("peekAll", requests, false, false);
  }

  /** Waits for one active request; empty if none is active ({@code MPI_Waitany}). */
  static Optional<Completion> awaitAny(Request... requests) {
    return first(Mpi.completeSome("awaitAny", requests, 1, true, true));
  }

  /** One active request that is complete, if there is one ({@code MPI_Testany}). */
  static Optional<Completion> testAny(Request... requests) {
    return first(Mpi.completeSome("testAny", requests, 1, false, true));
  }

  /** Like {@link #testAny}, but leaves it active ({@code MPI_Request_get_status_any}). */
  static Optional<Completion> peekAny(Request... requests) {
    return first(Mpi.completeSome("peekAny", requests, 1, false, false));
  }

  /**
   * Waits for one active request and returns all that are complete; empty if none is active ({@code
   * MPI_Waitsome}). A failed request throws in a call that reports no other, so none is lost.
   */
  static List<Completion> awaitSome(Request... requests) {
    return Mpi.completeSome("awaitSome", requests, requests.length, true, true);
  }

  /** The active requests that are complete ({@code MPI_Testsome}). */
  static List<Completion> testSome(Request... requests) {
    return Mpi.completeSome("testSome", requests, requests.length, false, true);
  }

  /** Like {@link #testSome}, but leaves them active ({@code MPI_Request_get_status_some}). */
  static List<Completion> peekSome(Request... requests) {
    return Mpi.completeSome("peekSome", requests, requests.length, false, false);
  }

  private static Optional<Completion> first(List<Completion> completions) {
    return completions.isEmpty() ? Optional.empty() : Optional.of(completions.getFirst());
  }
}
