package mpi;

import cohort.Collectives;
import cohort.Parts;
import org.jspecify.annotations.Nullable;

/** The nonblocking collectives of {@link Comm}. */
abstract class NonblockingCalls extends CollectiveCalls {

  /** Starts a call of {@code barrier} with these arguments ({@code MPI_Ibarrier}). */
  public Request iBarrier() throws MPIException {
    return start(() -> core().ibarrier());
  }

  /** Starts a call of {@code bcast} with these arguments ({@code MPI_Ibcast}). */
  public Request iBcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return start(
        () -> core().ibcast(root == MPI.PROC_NULL ? null : Buffers.of(buf, count, type), root));
  }

  /** Starts a call of {@code gather} with these arguments ({@code MPI_Igather}). */
  public Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            core()
                .igather(
                    leafBlock(sendbuf, sendcount, sendtype, root),
                    rootBlocks(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** Starts a call of {@code gather} with these arguments ({@code MPI_Igather}). */
  public Request iGather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return start(
        () ->
            core()
                .igather(
                    leafOrInPlace(buf, count, type, root),
                    rootBlocks(buf, count, type, root),
                    root));
  }

  /** Starts a call of {@code gatherv} with these arguments ({@code MPI_Igatherv}). */
  public Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            core()
                .igatherv(
                    leafBlock(sendbuf, sendcount, sendtype, root),
                    rootParts(recvbuf, recvcounts, rdispls, recvtype, root),
                    root));
  }

  /** Starts a call of {@code gatherv} with these arguments ({@code MPI_Igatherv}). */
  public Request iGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    return start(
        () ->
            core()
                .igatherv(
                    Collectives.IN_PLACE,
                    rootParts(recvbuf, recvcounts, rdispls, recvtype, root),
                    root));
  }

  /** Starts a call of {@code gatherv} with these arguments ({@code MPI_Igatherv}). */
  public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return start(
        () -> core().igatherv(leafBlock(sendbuf, sendcount, sendtype, root), (Parts) null, root));
  }

  /** Starts a call of {@code scatter} with these arguments ({@code MPI_Iscatter}). */
  public Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            core()
                .iscatter(
                    rootBlocks(sendbuf, sendcount, sendtype, root),
                    leafBlock(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** Starts a call of {@code scatter} with these arguments ({@code MPI_Iscatter}). */
  public Request iScatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return start(
        () ->
            core()
                .iscatter(
                    rootBlocks(buf, count, type, root),
                    leafOrInPlace(buf, count, type, root),
                    root));
  }

  /** Starts a call of {@code scatterv} with these arguments ({@code MPI_Iscatterv}). */
  public Request iScatterv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            core()
                .iscatterv(
                    rootParts(sendbuf, sendcounts, sdispls, sendtype, root),
                    leafBlock(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** Starts a call of {@code scatterv} with these arguments ({@code MPI_Iscatterv}). */
  public Request iScatterv(
      @Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    return start(
        () ->
            core()
                .iscatterv(
                    rootParts(sendbuf, sendcounts, sdispls, sendtype, root),
                    Collectives.IN_PLACE,
                    root));
  }

  /** Starts a call of {@code scatterv} with these arguments ({@code MPI_Iscatterv}). */
  public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return start(() -> core().iscatterv(null, leafBlock(recvbuf, recvcount, recvtype, root), root));
  }

  /** Starts a call of {@code allGather} with these arguments ({@code MPI_Iallgather}). */
  public Request iAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            core()
                .iallgather(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    blocks(recvbuf, recvcount, recvtype)));
  }

  /** Starts a call of {@code allGather} with these arguments ({@code MPI_Iallgather}). */
  public Request iAllGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return start(() -> core().iallgather(blocks(buf, count, type)));
  }

  /** Starts a call of {@code allGatherv} with these arguments ({@code MPI_Iallgatherv}). */
  public Request iAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            core()
                .iallgatherv(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** Starts a call of {@code allGatherv} with these arguments ({@code MPI_Iallgatherv}). */
  public Request iAllGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            core()
                .iallgatherv(
                    Collectives.IN_PLACE,
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** Starts a call of {@code allToAll} with these arguments ({@code MPI_Ialltoall}). */
  public Request iAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            core()
                .ialltoall(
                    blocks(sendbuf, sendcount, sendtype), blocks(recvbuf, recvcount, recvtype)));
  }

  /** Starts a call of {@code allToAllv} with these arguments ({@code MPI_Ialltoallv}). */
  public Request iAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            core()
                .ialltoallv(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtype, peers()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** Starts a call of {@code allToAllw} with these arguments ({@code MPI_Ialltoallw}). */
  public Request iAllToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return start(
        () ->
            core()
                .ialltoallw(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtypes, peers()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtypes, peers())));
  }

  /** Starts a call of {@code reduce} with these arguments ({@code MPI_Ireduce}). */
  public Request iReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(
        () ->
            core()
                .ireduce(
                    leafBlock(input(sendbuf, recvbuf), count, type, root),
                    isRoot(root) ? Buffers.of(recvbuf, count, type) : null,
                    Op.core(op, type),
                    root));
  }

  /** Starts a call of {@code reduce} with these arguments ({@code MPI_Ireduce}). */
  public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return iReduce(buf, buf, count, type, op, root);
  }

  /** Starts a call of {@code allReduce} with these arguments ({@code MPI_Iallreduce}). */
  public Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .iallreduce(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    Buffers.of(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** Starts a call of {@code allReduce} with these arguments ({@code MPI_Iallreduce}). */
  public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> core().iallreduce(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** Starts a call of {@code reduceScatter} with these arguments ({@code MPI_Ireduce_scatter}). */
  public Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .ireduceScatter(
                    total(sendbuf, recvcounts, type),
                    share(recvbuf, recvcounts, type),
                    counts(recvcounts),
                    Op.core(op, type)));
  }

  /** Starts a call of {@code reduceScatter} with these arguments ({@code MPI_Ireduce_scatter}). */
  public Request iReduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .ireduceScatter(
                    Collectives.IN_PLACE,
                    total(buf, counts, type),
                    counts(counts),
                    Op.core(op, type)));
  }

  /**
   * Starts a call of {@code reduceScatterBlock} with these arguments ({@code
   * MPI_Ireduce_scatter_block}).
   */
  public Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .ireduceScatterBlock(
                    total(sendbuf, recvcount, type),
                    Buffers.of(recvbuf, recvcount, type),
                    Op.core(op, type)));
  }

  /**
   * Starts a call of {@code reduceScatterBlock} with these arguments ({@code
   * MPI_Ireduce_scatter_block}).
   */
  public Request iReduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .ireduceScatterBlock(
                    Collectives.IN_PLACE, total(buf, count, type), Op.core(op, type)));
  }
}
