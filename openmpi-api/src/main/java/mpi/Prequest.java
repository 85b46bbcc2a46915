package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.PersistentRequest;
import org.jspecify.annotations.Nullable;

/** A persistent request: its arguments are fixed, and it can be started again once complete. */
public final class Prequest extends Request {
  private @Nullable PersistentRequest prepared;

  Prequest(Handle owner, PersistentRequest prepared) {
    super(owner, null);
    this.prepared = prepared;
  }

  /** Starts the operation ({@code MPI_Start}). */
  public void start() throws MPIException {
    Library.check();
    try {
      Errors.live(prepared, ErrorClass.REQUEST, "the request").start();
      active = prepared;
    } catch (MpiException e) {
      throw owner.failed(e);
    }
  }

  /** Starts each request, in order ({@code MPI_Startall}). */
  public static void startAll(Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      request.start();
    }
  }

  @Override
  public void free() throws MPIException {
    active = prepared;
    prepared = null;
    super.free();
  }

  @Override
  boolean canStart() {
    return prepared != null;
  }
}
