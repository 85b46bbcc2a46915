package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Window;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The state of a {@link Win}, and its calls that reach into a target. */
abstract class AccessCalls {
  /** Holds the error handler, for this window and its requests. */
  final Handle errors = new Handle() {};

  @Nullable Window window;

  final Window core() throws MPIException {
    Library.check();
    return Errors.live(window, ErrorClass.WIN, "the window");
  }

  /** Writes to the target ({@code MPI_Put}). */
  public void put(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      core()
          .put(
              Buffers.ofNio(origin, orgCount, orgType),
              targetRank,
              targetDisp,
              targetCount,
              Datatype.core(targetType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Reads from the target ({@code MPI_Get}). */
  public void get(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      core()
          .get(
              Buffers.ofNio(origin, orgCount, orgType),
              targetRank,
              targetDisp,
              targetCount,
              Datatype.core(targetType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Combines into the target's values ({@code MPI_Accumulate}). */
  public void accumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    errors.run(
        () ->
            core()
                .accumulate(
                    Buffers.ofNio(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Accumulates, and fetches the earlier values ({@code MPI_Get_accumulate}). */
  public void getAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    errors.run(
        () ->
            core()
                .getAccumulate(
                    operands(origin, orgCount, orgType, op),
                    Buffers.ofNio(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** The same for one element ({@code MPI_Fetch_and_op}). */
  public void fetchAndOp(
      Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
      throws MPIException {
    try {
      core()
          .fetchAndOp(
              operands(origin, 1, dataType, op),
              Buffers.ofNio(resultAddr, 1, dataType),
              targetRank,
              targetDisp,
              Op.core(op, dataType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Fetches one element, and replaces it if it is as expected ({@code MPI_Compare_and_swap}). */
  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    errors.run(
        () ->
            core()
                .compareAndSwap(
                    Buffers.ofNio(origin, 1, targetType),
                    Buffers.ofNio(compareAddr, 1, targetType),
                    Buffers.ofNio(resultAddr, 1, targetType),
                    targetRank,
                    targetDisp));
  }

  /** Starts a put ({@code MPI_Rput}). */
  public Request rPut(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rput(
                    Buffers.ofNio(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts a get ({@code MPI_Rget}). */
  public Request rGet(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rget(
                    Buffers.ofNio(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts an accumulate ({@code MPI_Raccumulate}). */
  public Request rAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .raccumulate(
                    Buffers.ofNio(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Starts a fetching accumulate ({@code MPI_Rget_accumulate}). */
  public Request rGetAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rgetAccumulate(
                    operands(origin, orgCount, orgType, op),
                    Buffers.ofNio(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** {@link MPI#NO_OP} ignores the origin, which may then be null. */
  private static Buf operands(Buffer origin, int count, Datatype type, Op op) {
    return Buffers.ofNio(origin, MPI.NO_OP.equals(op) ? 0 : count, type);
  }
}
