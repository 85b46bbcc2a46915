package mpi;

import cohort.Collectives;
import cohort.MpiException;
import cohort.Parts;
import org.jspecify.annotations.Nullable;

/** The blocking collectives of {@link Comm}. */
abstract class CollectiveCalls extends Roles {

  /** Returns once every rank has called it ({@code MPI_Barrier}). */
  public void barrier() throws MPIException {
    try {
      core().barrier();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Copies the root's buffer into everyone else's ({@code MPI_Bcast}). */
  public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
    try {
      core().bcast(root == MPI.PROC_NULL ? null : Buffers.of(buf, count, type), root);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Puts each rank's data into its block at the root ({@code MPI_Gather}). */
  public void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    run(
        () ->
            core()
                .gather(
                    leafBlock(sendbuf, sendcount, sendtype, root),
                    rootBlocks(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** In place: the root passes all blocks, and the others their own ({@code MPI_Gather}). */
  public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
    run(
        () ->
            core()
                .gather(
                    leafOrInPlace(buf, count, type, root),
                    rootBlocks(buf, count, type, root),
                    root));
  }

  /** Gathers blocks of any size, at displacements in extents ({@code MPI_Gatherv}). */
  public void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    run(
        () ->
            core()
                .gatherv(
                    leafBlock(sendbuf, sendcount, sendtype, root),
                    rootParts(recvbuf, recvcounts, rdispls, recvtype, root),
                    root));
  }

  /** In place, for the root ({@code MPI_Gatherv}). */
  public void gatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    run(
        () ->
            core()
                .gatherv(
                    Collectives.IN_PLACE,
                    rootParts(recvbuf, recvcounts, rdispls, recvtype, root),
                    root));
  }

  /** For the ranks other than the root ({@code MPI_Gatherv}). */
  public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    run(() -> core().gatherv(leafBlock(sendbuf, sendcount, sendtype, root), (Parts) null, root));
  }

  /** Gives each rank its block of the root's data ({@code MPI_Scatter}). */
  public void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    run(
        () ->
            core()
                .scatter(
                    rootBlocks(sendbuf, sendcount, sendtype, root),
                    leafBlock(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** In place: the root passes all blocks, and the others their own ({@code MPI_Scatter}). */
  public void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    run(
        () ->
            core()
                .scatter(
                    rootBlocks(buf, count, type, root),
                    leafOrInPlace(buf, count, type, root),
                    root));
  }

  /** Scatters blocks of any size, from displacements in extents ({@code MPI_Scatterv}). */
  public void scatterv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    run(
        () ->
            core()
                .scatterv(
                    rootParts(sendbuf, sendcounts, sdispls, sendtype, root),
                    leafBlock(recvbuf, recvcount, recvtype, root),
                    root));
  }

  /** In place, for the root ({@code MPI_Scatterv}). */
  public void scatterv(
      @Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    run(
        () ->
            core()
                .scatterv(
                    rootParts(sendbuf, sendcounts, sdispls, sendtype, root),
                    Collectives.IN_PLACE,
                    root));
  }

  /** For the ranks other than the root ({@code MPI_Scatterv}). */
  public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    run(() -> core().scatterv(null, leafBlock(recvbuf, recvcount, recvtype, root), root));
  }

  /** Puts each rank's data into its block at every rank ({@code MPI_Allgather}). */
  public void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      core()
          .allgather(
              Buffers.of(sendbuf, sendcount, sendtype), blocks(recvbuf, recvcount, recvtype));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** In place: this rank's block is there already ({@code MPI_Allgather}). */
  public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    try {
      core().allgather(blocks(buf, count, type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Gathers blocks of any size at every rank ({@code MPI_Allgatherv}). */
  public void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            core()
                .allgatherv(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** In place: this rank's block is there already ({@code MPI_Allgatherv}). */
  public void allGatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    run(
        () ->
            core()
                .allgatherv(
                    Collectives.IN_PLACE,
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** Puts block j of rank i into block i of rank j ({@code MPI_Alltoall}). */
  public void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      core().alltoall(blocks(sendbuf, sendcount, sendtype), blocks(recvbuf, recvcount, recvtype));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Exchanges blocks of any size, at displacements in extents ({@code MPI_Alltoallv}). */
  public void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            core()
                .alltoallv(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtype, peers()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, peers())));
  }

  /** Exchanges blocks of any type, at displacements in bytes ({@code MPI_Alltoallw}). */
  public void allToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    run(
        () ->
            core()
                .alltoallw(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtypes, peers()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtypes, peers())));
  }

  /** Combines all ranks' data at the root ({@code MPI_Reduce}). */
  public void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    try {
      core()
          .reduce(
              leafBlock(input(sendbuf, recvbuf), count, type, root),
              isRoot(root) ? Buffers.of(recvbuf, count, type) : null,
              Op.core(op, type),
              root);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** In place: the result replaces the root's data ({@code MPI_Reduce}). */
  public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    reduce(buf, buf, count, type, op, root);
  }

  /** Combines all ranks' data at every rank ({@code MPI_Allreduce}). */
  public void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      core()
          .allreduce(
              Buffers.of(input(sendbuf, recvbuf), count, type),
              Buffers.of(recvbuf, count, type),
              Op.core(op, type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** In place: the result replaces the data ({@code MPI_Allreduce}). */
  public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
    try {
      core().allreduce(Buffers.of(buf, count, type), Op.core(op, type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /**
   * Combines all ranks' data, and gives each rank its count of the result ({@code
   * MPI_Reduce_scatter}).
   */
  public void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .reduceScatter(
                    total(sendbuf, recvcounts, type),
                    share(recvbuf, recvcounts, type),
                    counts(recvcounts),
                    Op.core(op, type)));
  }

  /** In place: this rank's share replaces the start of the data ({@code MPI_Reduce_scatter}). */
  public void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .reduceScatter(
                    Collectives.IN_PLACE,
                    total(buf, counts, type),
                    counts(counts),
                    Op.core(op, type)));
  }

  /**
   * Combines all ranks' data, and gives each rank an equal block ({@code
   * MPI_Reduce_scatter_block}).
   */
  public void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .reduceScatterBlock(
                    total(sendbuf, recvcount, type),
                    Buffers.of(recvbuf, recvcount, type),
                    Op.core(op, type)));
  }

  /**
   * In place: this rank's block replaces the start of the data ({@code MPI_Reduce_scatter_block}).
   */
  public void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .reduceScatterBlock(
                    Collectives.IN_PLACE, total(buf, count, type), Op.core(op, type)));
  }
}
