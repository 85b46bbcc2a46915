package mpi;

import cohort.MpiException;
import java.nio.Buffer;

/** The operations of {@link Win} as Open MPI declares them. See {@link NioOverloads}. */
abstract class NioAccesses extends AccessCalls {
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
    super.accumulate(
        origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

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
    super.getAccumulate(
        origin,
        orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public void fetchAndOp(
      Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
      throws MPIException {
    try {
      core()
          .fetchAndOp(
              Buffers.ofNio(origin, operandCount(1, op), dataType),
              Buffers.ofNio(resultAddr, 1, dataType),
              targetRank,
              targetDisp,
              Op.core(op, dataType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    super.compareAndSwap(origin, compareAddr, resultAddr, targetType, targetRank, targetDisp);
  }

  public Request rPut(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return super.rPut(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rGet(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return super.rGet(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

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
    return super.rAccumulate(
        origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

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
    return super.rGetAccumulate(
        origin,
        orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }
}
