package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The nonblocking calls of {@link Comm} as Open MPI declares them, on NIO buffers only. Compiled
 * programs link to these; each passes on to the call of the same name that also takes arrays.
 */
abstract class NioOverloads extends PointToPointCalls {
  public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.iSend(buf, count, type, dest, tag);
  }

  public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return super.iRecv(buf, count, type, source, tag);
  }

  public Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.ibSend(buf, count, type, dest, tag);
  }

  public Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.isSend(buf, count, type, dest, tag);
  }

  public Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.irSend(buf, count, type, dest, tag);
  }

  public Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.sendInit(buf, count, type, dest, tag);
  }

  public Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.bSendInit(buf, count, type, dest, tag);
  }

  public Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.sSendInit(buf, count, type, dest, tag);
  }

  public Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return super.rSendInit(buf, count, type, dest, tag);
  }

  public Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return super.recvInit(buf, count, type, source, tag);
  }
}
