package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.TopologyComm;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link Comm}, and the way its calls fail. The classes between this one and Comm
 * each hold one chapter of calls. Their methods are not final, so that the compiler gives Comm a
 * public bridge to each, which reflection and other JVM languages need.
 */
abstract class Handle {
  /** Null before Init, once freed, and on a rank that is no member. */
  private cohort.@Nullable Comm core;

  /** Null stands for the default, which spares this class a look at MPI while that initialises. */
  private volatile @Nullable Errhandler handler;

  final void bind(cohort.@Nullable Comm core) {
    this.core = core;
  }

  /** Makes this the handle of a communicator that came from another. */
  final void inherit(Handle parent, cohort.@Nullable Comm core) {
    bind(core);
    handler = parent.handler;
  }

  final cohort.Comm core() throws MPIException {
    Library.check();
    return Errors.live(core, ErrorClass.COMM, "the communicator");
  }

  final <T extends TopologyComm> T topology(Class<T> kind) throws MPIException {
    cohort.Comm comm = core();
    if (!kind.isInstance(comm)) {
      throw new MpiException(
          ErrorClass.TOPOLOGY, "the communicator lacks the topology that this call needs");
    }
    return kind.cast(comm);
  }

  final boolean fatal() {
    return handler().fatal;
  }

  private Errhandler handler() {
    Errhandler chosen = handler;
    return chosen == null ? MPI.ERRORS_ARE_FATAL : chosen;
  }

  /** Ends the job, or returns the exception to throw. */
  final MPIException failed(MpiException error) {
    return Errors.raise(error, fatal() && (core != null || MPI.COMM_WORLD.fatal()));
  }

  /** The hottest calls spell this out, so that they need no lambda. */
  final <T extends @Nullable Object> T call(Errors.Query<T> query) throws MPIException {
    try {
      return query.get();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  final void run(Errors.Action action) throws MPIException {
    try {
      action.run();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  final Request start(Errors.Query<cohort.Request> operation) throws MPIException {
    return new Request(this, call(operation));
  }

  /** Whether this is freed, or was made by a call that left this rank out. */
  public boolean isNull() {
    return core == null;
  }

  /**
   * Chooses what errors do, here and in communicators made from this ({@code
   * MPI_Comm_set_errhandler}).
   */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    run(this::core);
    handler = call(() -> Errors.present(errhandler, ErrorClass.ARG, "the error handler"));
  }

  /** What errors do ({@code MPI_Comm_get_errhandler}). */
  public Errhandler getErrhandler() throws MPIException {
    run(this::core);
    return handler();
  }

  /**
   * Ends the job with this status if errors are fatal, or else returns ({@code
   * MPI_Comm_call_errhandler}).
   */
  public void callErrhandler(int errorCode) throws MPIException {
    if (getErrhandler().fatal) {
      Library.abort(
          new MPIException("callErrhandler was called with code " + errorCode), errorCode);
    }
  }
}
