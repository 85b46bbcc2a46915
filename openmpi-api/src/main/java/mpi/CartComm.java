package mpi;

import org.jspecify.annotations.Nullable;

/** Ranks on a grid, numbered in row-major order. */
public final class CartComm extends Intracomm {
  CartComm() {}

  @Override
  CartComm blank() {
    return new CartComm();
  }

  @Override
  public CartComm dup() throws MPIException {
    return (CartComm) super.dup();
  }

  @Override
  public CartComm iDup() throws MPIException {
    return (CartComm) super.iDup();
  }

  @Override
  public CartComm dupWithInfo(@Nullable Info info) throws MPIException {
    return (CartComm) super.dupWithInfo(info);
  }

  @Override
  public CartComm clone() {
    return (CartComm) super.clone();
  }

  private cohort.CartComm grid() throws MPIException {
    return topology(cohort.CartComm.class);
  }

  /**
   * Replaces the zeros in {@code dims} to make an even grid of so many nodes ({@code
   * MPI_Dims_create}).
   */
  public static void createDims(int nnodes, int[] dims) throws MPIException {
    System.arraycopy(
        Errors.call(() -> cohort.CartComm.createDims(nnodes, dims)), 0, dims, 0, dims.length);
  }

  /** The grid's shape and this rank's coordinates ({@code MPI_Cart_get}). */
  public CartParms getTopo() throws MPIException {
    return call(() -> new CartParms(grid().dims(), grid().periods(), grid().coords()));
  }

  /** The rank at these coordinates ({@code MPI_Cart_rank}). */
  public int getRank(int[] coords) throws MPIException {
    return call(() -> grid().rankAt(Numbers.first(coords, grid().dimensions(), "coords")));
  }

  /** A rank's coordinates ({@code MPI_Cart_coords}). */
  public int[] getCoords(int rank) throws MPIException {
    return call(() -> grid().coords(rank));
  }

  /** The partners for moving data {@code disp} steps up a dimension ({@code MPI_Cart_shift}). */
  public ShiftParms shift(int direction, int disp) throws MPIException {
    cohort.CartComm.Shift shift = call(() -> grid().shift(direction, disp));
    return new ShiftParms(shift.source(), shift.dest());
  }

  /**
   * Collective: the grid through this rank along the dimensions that remain ({@code MPI_Cart_sub}).
   */
  public CartComm sub(boolean[] remainDims) throws MPIException {
    return derive(
        new CartComm(),
        () -> grid().sub(Numbers.first(remainDims, grid().dimensions(), "remainDims")));
  }

  /** This rank's place in such a grid, or {@link MPI#UNDEFINED} ({@code MPI_Cart_map}). */
  public int map(int[] dims, boolean[] periods) throws MPIException {
    return call(() -> core().cartMap(dims, Numbers.first(periods, dims.length, "periods")));
  }
}
