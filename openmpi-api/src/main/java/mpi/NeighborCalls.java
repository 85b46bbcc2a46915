package mpi;

import cohort.TopologyComm;
import org.jspecify.annotations.Nullable;

/** The collectives of {@link Comm} along the edges of its topology. */
abstract class NeighborCalls extends NonblockingCalls {
  private TopologyComm neighbors() throws MPIException {
    return topology(TopologyComm.class);
  }

  private int sources() throws MPIException {
    return neighbors().sources().length;
  }

  private int destinations() throws MPIException {
    return neighbors().destinations().length;
  }

  /**
   * Sends one block to all destinations, and receives one from each source ({@code
   * MPI_Neighbor_allgather}).
   */
  public void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            neighbors()
                .neighborAllgather(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.of(recvbuf, (long) recvcount * sources(), recvtype)));
  }

  /** The same with blocks of any size ({@code MPI_Neighbor_allgatherv}). */
  public void neighborAllGatherv(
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
            neighbors()
                .neighborAllgatherv(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, sources())));
  }

  /**
   * Sends each destination its block, and receives one from each source ({@code
   * MPI_Neighbor_alltoall}).
   */
  public void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            neighbors()
                .neighborAlltoall(
                    Buffers.of(sendbuf, (long) sendcount * destinations(), sendtype),
                    Buffers.of(recvbuf, (long) recvcount * sources(), recvtype)));
  }

  /** The same with blocks of any size ({@code MPI_Neighbor_alltoallv}). */
  public void neighborAllToAllv(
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
            neighbors()
                .neighborAlltoallv(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtype, destinations()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, sources())));
  }

  /**
   * Starts a call of {@code neighborAllGather} with these arguments ({@code
   * MPI_Ineighbor_allgather}).
   */
  public Request iNeighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .ineighborAllgather(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.of(recvbuf, (long) recvcount * sources(), recvtype)));
  }

  /**
   * Starts a call of {@code neighborAllGatherv} with these arguments ({@code
   * MPI_Ineighbor_allgatherv}).
   */
  public Request iNeighborAllGatherv(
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
            neighbors()
                .ineighborAllgatherv(
                    Buffers.of(sendbuf, sendcount, sendtype),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, sources())));
  }

  /**
   * Starts a call of {@code neighborAllToAll} with these arguments ({@code
   * MPI_Ineighbor_alltoall}).
   */
  public Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .ineighborAlltoall(
                    Buffers.of(sendbuf, (long) sendcount * destinations(), sendtype),
                    Buffers.of(recvbuf, (long) recvcount * sources(), recvtype)));
  }

  /**
   * Starts a call of {@code neighborAllToAllv} with these arguments ({@code
   * MPI_Ineighbor_alltoallv}).
   */
  public Request iNeighborAllToAllv(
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
            neighbors()
                .ineighborAlltoallv(
                    Buffers.parts(sendbuf, sendcounts, sdispls, sendtype, destinations()),
                    Buffers.parts(recvbuf, recvcounts, rdispls, recvtype, sources())));
  }
}
