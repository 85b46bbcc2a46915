package mpi;

import cohort.CartComm;

/** A communicator whose ranks form a grid. */
public class Cartcomm extends Intracomm {
  private final CartComm grid;

  Cartcomm(CartComm grid) {
    super(grid);
    this.grid = grid;
  }

  @Override
  public Object clone() {
    return MPIException.get(() -> new Cartcomm(grid.dup()));
  }

  @Override
  public int Topo_test() {
    return MPI.CART;
  }

  /** The grid's shape, and this rank's place ({@code MPI_Cart_get}). */
  public CartParms Get() {
    return MPIException.get(() -> new CartParms(grid));
  }

  /** The rank at a place ({@code MPI_Cart_rank}). */
  public int Rank(int[] coords) {
    return MPIException.get(() -> grid.rankAt(coords));
  }

  /** The place of a rank ({@code MPI_Cart_coords}). */
  public int[] Coords(int rank) {
    return MPIException.get(() -> grid.coords(rank));
  }

  /**
   * The neighbours along a dimension; off an edge, {@link MPI#PROC_NULL} ({@code MPI_Cart_shift}).
   */
  public ShiftParms Shift(int direction, int disp) {
    return MPIException.get(() -> new ShiftParms(grid.shift(direction, disp)));
  }

  /** Collective: this rank's grid of the dimensions that remain ({@code MPI_Cart_sub}). */
  public Cartcomm Sub(boolean[] remainDims) {
    return MPIException.get(() -> new Cartcomm(grid.sub(remainDims)));
  }

  /** This rank's rank in such a grid, or {@link MPI#UNDEFINED} ({@code MPI_Cart_map}). */
  public int Map(int[] dims, boolean[] periods) {
    return MPIException.get(() -> Numbers.defined(grid.cartMap(dims, periods)));
  }

  /**
   * Replaces the zeros in {@code dims}, to make a grid that is nearly a cube ({@code
   * MPI_Dims_create}).
   */
  public static void Dims_create(int nnodes, int[] dims) {
    System.arraycopy(
        MPIException.get(() -> CartComm.createDims(nnodes, dims)), 0, dims, 0, dims.length);
  }
}
