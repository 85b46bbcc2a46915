package mpi;

import cohort.MpiException;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The nonblocking calls of {@link Comm} as Open MPI declares them, on NIO buffers only. Compiled
 * programs link to these; all but the hottest pass on to the call of the same name that also takes
 * arrays.
 */
abstract class NioOverloads extends NeighborCalls {
  public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return new Request(this, core().isend(Buffers.ofNio(buf, count, type), dest, tag));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Request(this, core().irecv(Buffers.ofNio(buf, count, type), source, tag));
    } catch (MpiException e) {
      throw failed(e);
    }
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

  public Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return super.iBcast(buf, count, type, root);
  }

  public Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return super.iGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iGather(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return super.iGather(buf, count, type, root);
  }

  public Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    return super.iGatherv(
        sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root);
  }

  public Request iGatherv(
      @Nullable Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    return super.iGatherv(recvbuf, recvcounts, rdispls, recvtype, root);
  }

  public Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return super.iGatherv(sendbuf, sendcount, sendtype, root);
  }

  public Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return super.iScatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return super.iScatter(buf, count, type, root);
  }

  public Request iScatterv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return super.iScatterv(
        sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root);
  }

  public Request iScatterv(
      @Nullable Buffer sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    return super.iScatterv(sendbuf, sendcounts, sdispls, sendtype, root);
  }

  public Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return super.iScatterv(recvbuf, recvcount, recvtype, root);
  }

  public Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return super.iAllGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iAllGather(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return super.iAllGather(buf, count, type);
  }

  public Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return super.iAllGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllGatherv(
      @Nullable Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    return super.iAllGatherv(recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return super.iAllToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return super.iAllToAllv(
        sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iAllToAllw(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return super.iAllToAllw(
        sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes);
  }

  public Request iReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return super.iReduce(sendbuf, recvbuf, count, type, op, root);
  }

  public Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return super.iReduce(buf, count, type, op, root);
  }

  public Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return super.iAllReduce(sendbuf, recvbuf, count, type, op);
  }

  public Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return super.iAllReduce(buf, count, type, op);
  }

  public Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return super.iReduceScatter(sendbuf, recvbuf, recvcounts, type, op);
  }

  public Request iReduceScatter(@Nullable Buffer buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return super.iReduceScatter(buf, counts, type, op);
  }

  public Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return super.iReduceScatterBlock(sendbuf, recvbuf, recvcount, type, op);
  }

  public Request iReduceScatterBlock(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return super.iReduceScatterBlock(buf, count, type, op);
  }

  public Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return super.iNeighborAllGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return super.iNeighborAllGatherv(
        sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }

  public Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return super.iNeighborAllToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  public Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return super.iNeighborAllToAllv(
        sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype);
  }
}
