package cohort;

import org.jspecify.annotations.Nullable;

/** The {@link Collectives} that move data without combining it. */
public interface MovingCollectives {
  /** Copies the root's buffer into everyone else's ({@code MPI_Bcast}). */
  void bcast(@Nullable Buf buf, int root);

  /** Starts {@link #bcast(Buf, int)} ({@code MPI_Ibcast}). */
  Request ibcast(@Nullable Buf buf, int root);

  /** Prepares {@link #bcast(Buf, int)} for many starts ({@code MPI_Bcast_init}). */
  PersistentRequest bcastInit(@Nullable Buf buf, int root);

  /**
   * Puts each rank's {@code send} into its block of the root's {@code recv} ({@code MPI_Gather}).
   * In place, the root's block is there already.
   */
  void gather(@Nullable Buf send, @Nullable Buf recv, int root);

  /** Starts {@link #gather(Buf, Buf, int)} ({@code MPI_Igather}). */
  Request igather(@Nullable Buf send, @Nullable Buf recv, int root);

  /** Prepares {@link #gather(Buf, Buf, int)} for many starts ({@code MPI_Gather_init}). */
  PersistentRequest gatherInit(@Nullable Buf send, @Nullable Buf recv, int root);

  /** As {@link #gather}, with blocks of any size and place ({@code MPI_Gatherv}). */
  void gatherv(@Nullable Buf send, @Nullable Parts recv, int root);

  /** Starts {@link #gatherv(Buf, Parts, int)} ({@code MPI_Igatherv}). */
  Request igatherv(@Nullable Buf send, @Nullable Parts recv, int root);

  /** Prepares {@link #gatherv(Buf, Parts, int)} for many starts ({@code MPI_Gatherv_init}). */
  PersistentRequest gathervInit(@Nullable Buf send, @Nullable Parts recv, int root);

  /**
   * Gives each rank its block of the root's {@code send} ({@code MPI_Scatter}). The root may pass
   * {@link Collectives#IN_PLACE} as {@code recv}, and its block then stays where it is.
   */
  void scatter(@Nullable Buf send, @Nullable Buf recv, int root);

  /** Starts {@link #scatter(Buf, Buf, int)} ({@code MPI_Iscatter}). */
  Request iscatter(@Nullable Buf send, @Nullable Buf recv, int root);

  /** Prepares {@link #scatter(Buf, Buf, int)} for many starts ({@code MPI_Scatter_init}). */
  PersistentRequest scatterInit(@Nullable Buf send, @Nullable Buf recv, int root);

  /** As {@link #scatter}, with blocks of any size and place ({@code MPI_Scatterv}). */
  void scatterv(@Nullable Parts send, @Nullable Buf recv, int root);

  /** Starts {@link #scatterv(Parts, Buf, int)} ({@code MPI_Iscatterv}). */
  Request iscatterv(@Nullable Parts send, @Nullable Buf recv, int root);

  /** Prepares {@link #scatterv(Parts, Buf, int)} for many starts ({@code MPI_Scatterv_init}). */
  PersistentRequest scattervInit(@Nullable Parts send, @Nullable Buf recv, int root);

  /**
   * Puts each rank's {@code send} into its block of everyone's {@code recv} ({@code
   * MPI_Allgather}). In place, this rank's block is there already.
   */
  void allgather(Buf send, Buf recv);

  /** Starts {@link #allgather(Buf, Buf)} ({@code MPI_Iallgather}). */
  Request iallgather(Buf send, Buf recv);

  /** Prepares {@link #allgather(Buf, Buf)} for many starts ({@code MPI_Allgather_init}). */
  PersistentRequest allgatherInit(Buf send, Buf recv);

  /**
   * As {@link #allgather(Buf, Buf)}, with blocks of any size and place ({@code MPI_Allgatherv}).
   */
  void allgatherv(Buf send, Parts recv);

  /** Starts {@link #allgatherv(Buf, Parts)} ({@code MPI_Iallgatherv}). */
  Request iallgatherv(Buf send, Parts recv);

  /** Prepares {@link #allgatherv(Buf, Parts)} for many starts ({@code MPI_Allgatherv_init}). */
  PersistentRequest allgathervInit(Buf send, Parts recv);

  /**
   * Puts block j of rank i's {@code send} into block i of rank j's {@code recv} ({@code
   * MPI_Alltoall}). In place, the blocks to send are in {@code recv}.
   */
  void alltoall(Buf send, Buf recv);

  /** Starts {@link #alltoall(Buf, Buf)} ({@code MPI_Ialltoall}). */
  Request ialltoall(Buf send, Buf recv);

  /** Prepares {@link #alltoall(Buf, Buf)} for many starts ({@code MPI_Alltoall_init}). */
  PersistentRequest alltoallInit(Buf send, Buf recv);

  /**
   * As {@link #alltoall(Buf, Buf)}, with blocks of any size and place ({@code MPI_Alltoallv}). To
   * work in place, pass the same parts twice.
   */
  void alltoallv(Parts send, Parts recv);

  /** Starts {@link #alltoallv(Parts, Parts)} ({@code MPI_Ialltoallv}). */
  Request ialltoallv(Parts send, Parts recv);

  /** Prepares {@link #alltoallv(Parts, Parts)} for many starts ({@code MPI_Alltoallv_init}). */
  PersistentRequest alltoallvInit(Parts send, Parts recv);

  /**
   * The same as {@link #alltoallv(Parts, Parts)}, since parts may differ in datatype ({@code
   * MPI_Alltoallw}).
   */
  default void alltoallw(Parts send, Parts recv) {
    alltoallv(send, recv);
  }

  /** Starts {@link #alltoallw(Parts, Parts)} ({@code MPI_Ialltoallw}). */
  default Request ialltoallw(Parts send, Parts recv) {
    return ialltoallv(send, recv);
  }

  /** Prepares {@link #alltoallw(Parts, Parts)} for many starts ({@code MPI_Alltoallw_init}). */
  default PersistentRequest alltoallwInit(Parts send, Parts recv) {
    return alltoallvInit(send, recv);
  }

  /** {@code allgather} in place. */
  default void allgather(Buf buf) {
    allgather(Collectives.IN_PLACE, buf);
  }

  /** {@code iallgather} in place. */
  default Request iallgather(Buf buf) {
    return iallgather(Collectives.IN_PLACE, buf);
  }

  /** {@code allgatherInit} in place. */
  default PersistentRequest allgatherInit(Buf buf) {
    return allgatherInit(Collectives.IN_PLACE, buf);
  }

  /** {@code alltoall} in place. */
  default void alltoall(Buf buf) {
    alltoall(Collectives.IN_PLACE, buf);
  }

  /** {@code ialltoall} in place. */
  default Request ialltoall(Buf buf) {
    return ialltoall(Collectives.IN_PLACE, buf);
  }

  /** {@code alltoallInit} in place. */
  default PersistentRequest alltoallInit(Buf buf) {
    return alltoallInit(Collectives.IN_PLACE, buf);
  }

  /**
   * Gathers blocks whose sizes the root does not know, into a new array. Other ranks get no parts.
   */
  Parts gatherv(Buf send, int root);

  /**
   * Scatters blocks whose sizes only the root knows. Returns one part, in a new array for elements
   * of {@code type}.
   */
  Parts scatterv(@Nullable Parts send, Datatype type, int root);

  /** Gathers blocks of unknown sizes on every rank, into a new array. */
  Parts allgatherv(Buf send);

  /**
   * Exchanges blocks whose sizes only their senders know, into a new array for elements of the
   * first part's type.
   */
  Parts alltoallv(Parts send);

  /** Returns the root's {@code int}. */
  default int bcast(int value, int root) {
    int[] cell = {value};
    bcast(Buf.of(cell), root);
    return cell[0];
  }

  /** Returns the root's {@code long}. */
  default long bcast(long value, int root) {
    long[] cell = {value};
    bcast(Buf.of(cell), root);
    return cell[0];
  }

  /** Returns the root's {@code double}. */
  default double bcast(double value, int root) {
    double[] cell = {value};
    bcast(Buf.of(cell), root);
    return cell[0];
  }
}
