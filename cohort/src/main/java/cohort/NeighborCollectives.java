package cohort;

/**
 * {@link Collectives} along the edges of a communicator's topology. Blocks are in the order of the
 * neighbours: on a grid, the lower and then the upper one of each dimension. The block of a {@link
 * Comm#PROC_NULL} neighbour is neither sent nor written.
 */
public interface NeighborCollectives {
  /**
   * Sends {@code send} to each destination, and receives a block from each source ({@code
   * MPI_Neighbor_allgather}).
   */
  void neighborAllgather(Buf send, Buf recv);

  /** Starts {@link #neighborAllgather(Buf, Buf)} ({@code MPI_Ineighbor_allgather}). */
  Request ineighborAllgather(Buf send, Buf recv);

  /**
   * Prepares {@link #neighborAllgather(Buf, Buf)} for many starts ({@code
   * MPI_Neighbor_allgather_init}).
   */
  PersistentRequest neighborAllgatherInit(Buf send, Buf recv);

  /**
   * As {@link #neighborAllgather}, with blocks of any size and place ({@code
   * MPI_Neighbor_allgatherv}).
   */
  void neighborAllgatherv(Buf send, Parts recv);

  /** Starts {@link #neighborAllgatherv(Buf, Parts)} ({@code MPI_Ineighbor_allgatherv}). */
  Request ineighborAllgatherv(Buf send, Parts recv);

  /**
   * Prepares {@link #neighborAllgatherv(Buf, Parts)} for many starts ({@code
   * MPI_Neighbor_allgatherv_init}).
   */
  PersistentRequest neighborAllgathervInit(Buf send, Parts recv);

  /**
   * Sends a block to each destination, and receives one from each source ({@code
   * MPI_Neighbor_alltoall}).
   */
  void neighborAlltoall(Buf send, Buf recv);

  /** Starts {@link #neighborAlltoall(Buf, Buf)} ({@code MPI_Ineighbor_alltoall}). */
  Request ineighborAlltoall(Buf send, Buf recv);

  /**
   * Prepares {@link #neighborAlltoall(Buf, Buf)} for many starts ({@code
   * MPI_Neighbor_alltoall_init}).
   */
  PersistentRequest neighborAlltoallInit(Buf send, Buf recv);

  /**
   * As {@link #neighborAlltoall}, with blocks of any size and place ({@code
   * MPI_Neighbor_alltoallv}).
   */
  void neighborAlltoallv(Parts send, Parts recv);

  /** Starts {@link #neighborAlltoallv(Parts, Parts)} ({@code MPI_Ineighbor_alltoallv}). */
  Request ineighborAlltoallv(Parts send, Parts recv);

  /**
   * Prepares {@link #neighborAlltoallv(Parts, Parts)} for many starts ({@code
   * MPI_Neighbor_alltoallv_init}).
   */
  PersistentRequest neighborAlltoallvInit(Parts send, Parts recv);

  /**
   * The same as {@link #neighborAlltoallv(Parts, Parts)}, since parts may differ in datatype
   * ({@code MPI_Neighbor_alltoallw}).
   */
  default void neighborAlltoallw(Parts send, Parts recv) {
    neighborAlltoallv(send, recv);
  }

  /** Starts {@link #neighborAlltoallw(Parts, Parts)} ({@code MPI_Ineighbor_alltoallw}). */
  default Request ineighborAlltoallw(Parts send, Parts recv) {
    return ineighborAlltoallv(send, recv);
  }

  /**
   * Prepares {@link #neighborAlltoallw(Parts, Parts)} for many starts ({@code
   * MPI_Neighbor_alltoallw_init}).
   */
  default PersistentRequest neighborAlltoallwInit(Parts send, Parts recv) {
    return neighborAlltoallvInit(send, recv);
  }

  /** Receives a block of unknown size from each source, into a new array. */
  Parts neighborAllgatherv(Buf send);

  /**
   * Exchanges blocks whose sizes only their senders know, into a new array for elements of {@code
   * type}.
   */
  Parts neighborAlltoallv(Parts send, Datatype type);
}
