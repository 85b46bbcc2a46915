package mpi;

import cohort.MpiException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has started. It belongs to one thread at a time. The calls on arrays pass over
 * null entries and null requests.
 */
public class Request {
  private cohort.@Nullable Request core;
  private Datatype type;
  private @Nullable Consumer<cohort.Status> onArrival;

  Request(
      cohort.@Nullable Request core, Datatype type, @Nullable Consumer<cohort.Status> onArrival) {
    this.core = core;
    this.type = type;
    this.onArrival = onArrival;
  }

  final boolean isActive() {
    return core != null;
  }

  final void become(Request started) {
    core = started.core;
    type = started.type;
    onArrival = started.onArrival;
  }

  /** Waits until the operation is complete ({@code MPI_Wait}). */
  public Status Wait() {
    try {
      return new Status(await(), type);
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  final cohort.Status await() {
    cohort.Request active = core;
    if (active == null) {
      return cohort.Status.EMPTY;
    }
    core = null;
    cohort.Status status = active.await();
    if (onArrival != null) {
      onArrival.accept(status);
    }
    return status;
  }

  /** The status, or null if the operation is not complete ({@code MPI_Test}). */
  public @Nullable Status Test() {
    return isComplete() ? Wait() : null;
  }

  private boolean isComplete() {
    try {
      return core == null || core.peek().isPresent();
    } catch (MpiException thrownAgainByWait) {
      return true;
    }
  }

  /** Whether a wait or a test has reported the operation complete. */
  public boolean Is_null() {
    return core == null;
  }

  /** Asks that the operation be called off; it must still be waited for ({@code MPI_Cancel}). */
  public void Cancel() {
    // The objects of a send have left already.
    if (core != null && (onArrival != null || !Datatype.isBoxed(type))) {
      MPIException.run(core::cancel);
    }
  }

  /** Does nothing: an operation goes on when its request is dropped. */
  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it. An empty one costs nothing.
  public void finalize() {}

  /** Waits for all, even if some fail ({@code MPI_Waitall}). */
  public static Status[] Waitall(@Nullable Request[] requests) {
    Status[] statuses = new Status[requests.length];
    MPIException failure = null;
    for (int i = 0; i < requests.length; i++) {
      try {
        statuses[i] = finish(requests, i);
      } catch (MPIException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return statuses;
  }

  /** All the statuses, or null unless all are complete ({@code MPI_Testall}). */
  public static Status @Nullable [] Testall(@Nullable Request[] requests) {
    for (Request request : requests) {
      if (request != null && !request.isComplete()) {
        return null;
      }
    }
    return Waitall(requests);
  }

  /** Waits for one. The index is {@link MPI#UNDEFINED} if none is active ({@code MPI_Waitany}). */
  public static Status Waitany(@Nullable Request[] requests) {
    // Requests tend to complete in order, and a look at the first needs no array of Cohort's.
    for (int i = 0; i < requests.length; i++) {
      Request first = requests[i];
      if (first != null && first.isActive()) {
        return first.isComplete() ? finish(requests, i) : awaitAny(requests);
      }
    }
    return new Status();
  }

  private static Status awaitAny(@Nullable Request[] requests) {
    try {
      return finish(requests, cohort.Request.awaitAny(cores(requests)).orElseThrow().index());
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** As {@link #Waitany}, but null where that would wait ({@code MPI_Testany}). */
  public static @Nullable Status Testany(@Nullable Request[] requests) {
    boolean active = false;
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i];
      if (request != null && request.isActive()) {
        if (request.isComplete()) {
          return finish(requests, i);
        }
        active = true;
      }
    }
    return active ? null : new Status();
  }

  /** Waits for one, and returns all that are complete ({@code MPI_Waitsome}). */
  public static Status[] Waitsome(@Nullable Request[] requests) {
    return finish(requests, MPIException.get(() -> cohort.Request.awaitSome(cores(requests))));
  }

  /** Those that are complete, which may be none ({@code MPI_Testsome}). */
  public static Status[] Testsome(@Nullable Request[] requests) {
    return finish(requests, MPIException.get(() -> cohort.Request.testSome(cores(requests))));
  }

  @SuppressWarnings("NullAway") // Cohort passes over null entries.
  private static cohort.Request[] cores(@Nullable Request[] requests) {
    cohort.Request[] cores = new cohort.Request[requests.length];
    for (int i = 0; i < cores.length; i++) {
      cores[i] = requests[i] == null ? null : requests[i].core;
    }
    return cores;
  }

  private static Status[] finish(
      @Nullable Request[] requests, List<cohort.Request.Completion> done) {
    return done.stream().map(one -> finish(requests, one.index())).toArray(Status[]::new);
  }

  private static Status finish(@Nullable Request[] requests, int index) {
    Request request = requests[index];
    Status status = request == null ? new Status() : request.Wait();
    status.index = index;
    return status;
  }
}
