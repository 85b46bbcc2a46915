package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Request.Completion;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has started. Once a wait or a test has reported it complete, or failed, the
 * request is null, and further ones return at once with an empty status. The static calls pass over
 * null entries.
 */
public class Request implements Freeable {
  /** Whose error handler applies. */
  final Handle owner;

  /** Null unless the operation has started and has not yet been reported. */
  cohort.@Nullable Request active;

  Request(Handle owner, cohort.@Nullable Request active) {
    this.owner = owner;
    this.active = active;
  }

  /** Whether this is freed, or is complete and not persistent. */
  public final boolean isNull() {
    return active == null && !canStart();
  }

  boolean canStart() {
    return false;
  }

  /** Gives up the handle; the operation goes on ({@code MPI_Request_free}). */
  @Override
  public void free() throws MPIException {
    Library.check();
    cohort.Request request = active;
    if (request != null) {
      active = null;
      owner.run(request::free);
    }
  }

  /** Asks that the operation be called off. It must still be waited for ({@code MPI_Cancel}). */
  public final void cancel() throws MPIException {
    if (!canStart() || active != null) {
      owner.run(() -> Errors.live(active, ErrorClass.REQUEST, "the request").cancel());
    }
  }

  /** Waits until the operation is complete ({@code MPI_Wait}). */
  public final void waitFor() throws MPIException {
    Library.check();
    await();
  }

  private void await() throws MPIException {
    cohort.Request request = active;
    if (request != null) {
      active = null;
      try {
        request.await();
      } catch (MpiException e) {
        throw owner.failed(e);
      }
    }
  }

  /** As {@link #waitFor}, with the status. */
  public final Status waitStatus() throws MPIException {
    cohort.Request request = active;
    waitFor();
    return new Status(request == null ? cohort.Status.EMPTY : request.await());
  }

  /** Whether the operation is complete ({@code MPI_Test}). */
  public final boolean test() throws MPIException {
    return testStatus() != null;
  }

  /** The status if the operation is complete, or else null ({@code MPI_Test}). */
  public final @Nullable Status testStatus() throws MPIException {
    return poll(true, 0);
  }

  /** As {@link #testStatus}, but leaves the request active ({@code MPI_Request_get_status}). */
  public final @Nullable Status getStatus() throws MPIException {
    return poll(false, 0);
  }

  private @Nullable Status poll(boolean deactivate, int index) throws MPIException {
    Library.check();
    cohort.Request request = active;
    if (request == null) {
      return new Status(cohort.Status.EMPTY);
    }
    try {
      Optional<cohort.Status> status = deactivate ? request.test() : request.peek();
      return status.isEmpty() ? null : new Status(status.get(), index);
    } catch (MpiException e) {
      throw owner.failed(e);
    } finally {
      dropIfReported();
    }
  }

  private boolean dropIfReported() {
    boolean reported = active != null && !active.isActive();
    if (reported) {
      active = null;
    }
    return reported;
  }

  /** Waits for all, even if some fail, and then throws the first error ({@code MPI_Waitall}). */
  public static void waitAll(@Nullable Request[] requests) throws MPIException {
    waitEach(requests, null);
  }

  /** As {@link #waitAll}, with the statuses. */
  public static Status[] waitAllStatus(@Nullable Request[] requests) throws MPIException {
    Status[] statuses = new Status[requests.length];
    waitEach(requests, statuses);
    return statuses;
  }

  /** Any wait moves every operation on, so waiting in turn needs no array of Cohort's requests. */
  private static void waitEach(@Nullable Request[] requests, Status @Nullable [] statuses)
      throws MPIException {
    Library.check();
    MPIException first = null;
    for (int i = 0; i < requests.length; i++) {
      Request entry = requests[i];
      Request request = entry == null ? MPI.REQUEST_NULL : entry;
      try {
        if (statuses == null) {
          request.await();
        } else {
          statuses[i] = request.waitStatus();
        }
      } catch (MPIException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Whether all are complete; if not, none is changed ({@code MPI_Testall}). */
  public static boolean testAll(@Nullable Request[] requests) throws MPIException {
    return testAllStatus(requests) != null;
  }

  /** As {@link #testAll}, with the statuses, or null if some are not complete. */
  public static Status @Nullable [] testAllStatus(@Nullable Request[] requests)
      throws MPIException {
    return allComplete(activeOf(requests)) ? waitAllStatus(requests) : null;
  }

  private static boolean allComplete(cohort.Request[] active) {
    try {
      return cohort.Request.peekAll(active).isPresent();
    } catch (MpiException e) {
      return true; // The wait that follows gives the error to the right handler.
    }
  }

  /**
   * The index of one that completes; {@link MPI#UNDEFINED} if none is active ({@code MPI_Waitany}).
   */
  public static int waitAny(@Nullable Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  /** As {@link #waitAny}, with the index in a status. */
  public static Status waitAnyStatus(@Nullable Request[] requests) throws MPIException {
    return Objects.requireNonNull(pickOne(requests, true));
  }

  /** The index of one that is complete, or {@link MPI#UNDEFINED} ({@code MPI_Testany}). */
  public static int testAny(@Nullable Request[] requests) throws MPIException {
    Status status = testAnyStatus(requests);
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  /** As {@link #testAny}, with the index in a status; null if some are active and none complete. */
  public static @Nullable Status testAnyStatus(@Nullable Request[] requests) throws MPIException {
    return pickOne(requests, false);
  }

  /** Requests tend to complete in order, and a look at the first needs no array of Cohort's. */
  private static @Nullable Status pickOne(@Nullable Request[] requests, boolean wait)
      throws MPIException {
    Library.check();
    for (int i = 0; i < requests.length; i++) {
      Request first = requests[i];
      if (first != null && first.active != null) {
        Status status = first.poll(true, i);
        if (status != null) {
          return status;
        }
        Status[] found = pick(requests, true, wait);
        return found == null || found.length == 0 ? null : found[0];
      }
    }
    return new Status(cohort.Status.EMPTY, MPI.UNDEFINED);
  }

  /** The indices of one or more that complete; null if none is active ({@code MPI_Waitsome}). */
  public static int @Nullable [] waitSome(@Nullable Request[] requests) throws MPIException {
    return indices(waitSomeStatus(requests));
  }

  /** As {@link #waitSome}, with each index in a status. */
  public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    return pick(requests, false, true);
  }

  /** The indices of those that are complete; null if none is active ({@code MPI_Testsome}). */
  public static int @Nullable [] testSome(@Nullable Request[] requests) throws MPIException {
    return indices(testSomeStatus(requests));
  }

  /** As {@link #testSome}, with each index in a status. */
  public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    return pick(requests, false, false);
  }

  /** The statuses of one or of all the requests that are complete; null if none is active. */
  private static Status @Nullable [] pick(@Nullable Request[] requests, boolean one, boolean wait)
      throws MPIException {
    cohort.Request[] active = activeOf(requests);
    if (!anyPresent(active)) {
      return null;
    }
    List<Completion> found;
    try {
      found = complete(active, one, wait);
    } catch (MpiException e) {
      Request culprit = dropReported(requests);
      throw culprit == null ? Errors.raise(e) : culprit.owner.failed(e);
    }
    Status[] statuses = new Status[found.size()];
    for (int i = 0; i < statuses.length; i++) {
      Objects.requireNonNull(requests[found.get(i).index()]).dropIfReported();
      statuses[i] = new Status(found.get(i).status(), found.get(i).index());
    }
    return statuses;
  }

  private static List<Completion> complete(cohort.Request[] active, boolean one, boolean wait) {
    if (!one) {
      return wait ? cohort.Request.awaitSome(active) : cohort.Request.testSome(active);
    }
    Optional<Completion> found =
        wait ? cohort.Request.awaitAny(active) : cohort.Request.testAny(active);
    return found.isEmpty() ? List.of() : List.of(found.get());
  }

  /** Returns one of those that it dropped. */
  private static @Nullable Request dropReported(@Nullable Request[] requests) {
    Request dropped = null;
    for (Request request : requests) {
      if (request != null && request.dropIfReported()) {
        dropped = request;
      }
    }
    return dropped;
  }

  /** Null stands for a request that is not active. */
  private static cohort.Request[] activeOf(@Nullable Request[] requests) throws MPIException {
    Library.check();
    cohort.Request[] active = new cohort.Request[requests.length];
    for (int i = 0; i < active.length; i++) {
      Request request = requests[i];
      if (request != null && request.active != null) {
        active[i] = request.active;
      }
    }
    return active;
  }

  private static boolean anyPresent(cohort.Request[] active) {
    for (cohort.Request request : active) {
      if (request != null) {
        return true;
      }
    }
    return false;
  }

  private static int @Nullable [] indices(Status @Nullable [] statuses) {
    if (statuses == null) {
      return null;
    }
    int[] indices = new int[statuses.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = statuses[i].getIndex();
    }
    return indices;
  }
}
