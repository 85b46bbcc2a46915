package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/** A communicator: a group of ranks, and a space for their messages that no other shares. */
public class Comm extends NioOverloads implements Freeable, Cloneable {
  Comm() {}

  /** Gives a new handle its communicator, and this one's error handler. */
  final <C extends Comm> C derive(C child, Errors.Query<cohort.@Nullable Comm> constructor)
      throws MPIException {
    child.inherit(this, this.<cohort.@Nullable Comm>call(constructor));
    return child;
  }

  /** A handle of this one's class, with no communicator yet. */
  Comm blank() {
    return new Comm();
  }

  /**
   * Cohort's own handle on this communicator, for moving a program over bit by bit. The two share
   * messages, and freeing either frees both. Cohort's calls throw whatever the error handler is.
   */
  public final cohort.Comm toCohort() throws MPIException {
    return call(this::core);
  }

  /** This process's rank ({@code MPI_Comm_rank}). */
  public final int getRank() throws MPIException {
    try {
      return core().rank();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** The number of ranks ({@code MPI_Comm_size}). */
  public final int getSize() throws MPIException {
    try {
      return core().size();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /**
   * Collective: the same ranks, topology and attributes, apart from this one ({@code
   * MPI_Comm_dup}).
   */
  public Comm dup() throws MPIException {
    return derive(blank(), () -> core().dup());
  }

  /** The same as {@link #dup}. */
  @Override
  public Comm clone() {
    return Errors.unchecked(this::dup);
  }

  /** Operations that have started still complete ({@code MPI_Comm_free}). */
  @Override
  public final void free() throws MPIException {
    Library.check();
    if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
      throw failed(
          new MpiException(ErrorClass.COMM, "free: only Finalize frees COMM_WORLD and COMM_SELF"));
    }
    if (!isNull()) {
      run(() -> core().close());
      bind(null);
    }
  }

  /** Ends every process of the job, with this exit status ({@code MPI_Abort}). */
  public final void abort(int errorcode) throws MPIException {
    run(() -> core().abort(errorcode));
  }

  /**
   * Sets {@code inOutBuf} to {@code inBuf op inOutBuf}, on this rank alone ({@code
   * MPI_Reduce_local}).
   */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    Errors.run(
        () ->
            Op.core(op, type)
                .reduceLocal(Buffers.of(inBuf, count, type), Buffers.of(inOutBuf, count, type)));
  }
}
