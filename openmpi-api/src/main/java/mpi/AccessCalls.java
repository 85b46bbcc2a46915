package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Window;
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
      Object origin,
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
              Buffers.of(origin, orgCount, orgType),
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
      Object origin,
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
              Buffers.of(origin, orgCount, orgType),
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
      Object origin,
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
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Accumulates, and fetches the earlier values ({@code MPI_Get_accumulate}). */
  public void getAccumulate(
      Object origin,
      int orgCount,
      Datatype orgType,
      Object resultAddr,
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
                    Buffers.of(origin, operandCount(orgCount, op), orgType),
                    Buffers.of(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** The same for one element ({@code MPI_Fetch_and_op}). */
  public void fetchAndOp(
      Object origin, Object resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
      throws MPIException {
    try {
      core()
          .fetchAndOp(
              Buffers.of(origin, operandCount(1, op), dataType),
              Buffers.of(resultAddr, 1, dataType),
              targetRank,
              targetDisp,
              Op.core(op, dataType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Fetches one element, and replaces it if it is as expected ({@code MPI_Compare_and_swap}). */
  public void compareAndSwap(
      Object origin,
      Object compareAddr,
      Object resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    errors.run(
        () ->
            core()
                .compareAndSwap(
                    Buffers.of(origin, 1, targetType),
                    Buffers.of(compareAddr, 1, targetType),
                    Buffers.of(resultAddr, 1, targetType),
                    targetRank,
                    targetDisp));
  }

  /** Starts a put ({@code MPI_Rput}). */
  public Request rPut(
      Object origin,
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
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts a get ({@code MPI_Rget}). */
  public Request rGet(
      Object origin,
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
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts an accumulate ({@code MPI_Raccumulate}). */
  public Request rAccumulate(
      Object origin,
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
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Starts a fetching accumulate ({@code MPI_Rget_accumulate}). */
  public Request rGetAccumulate(
      Object origin,
      int orgCount,
      Datatype orgType,
      Object resultAddr,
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
                    Buffers.of(origin, operandCount(orgCount, op), orgType),
                    Buffers.of(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** {@link MPI#NO_OP} ignores the origin, which may then be null. */
  static int operandCount(int count, Op op) {
    return MPI.NO_OP.equals(op) ? 0 : count;
  }
}
