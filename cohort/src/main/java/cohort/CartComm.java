package cohort;

/**
 * Ranks on a grid, numbered in row-major order. A rank's neighbours are, for each dimension, the
 * one before it and the one after it, with {@link Comm#PROC_NULL} beyond an edge.
 */
public interface CartComm extends TopologyComm {
  /** Whom to receive from and to send to, each {@link Comm#PROC_NULL} beyond an edge. */
  record Shift(int source, int dest) {}

  /**
   * The sizes of a grid of so many nodes ({@code MPI_Dims_create}). Positive entries are kept.
   * Zeros are filled in, in falling order, with the least possible difference between the largest
   * and the smallest: {@code createDims(72, 0, 0)} is 9 by 8. The argument is not changed.
   */
  static int[] createDims(int nodes, int... dims) {
    return Dims.fill(nodes, dims);
  }

  /** The number of dimensions ({@code MPI_Cartdim_get}). */
  int dimensions();

  /** The size of each dimension ({@code MPI_Cart_get}). */
  int[] dims();

  /** Whether each dimension wraps around ({@code MPI_Cart_get}). */
  boolean[] periods();

  /** This rank's coordinates ({@code MPI_Cart_get}). */
  default int[] coords() {
    return coords(rank());
  }

  /** A rank's coordinates ({@code MPI_Cart_coords}). */
  int[] coords(int rank);

  /** The rank at coordinates, which wrap in periodic dimensions ({@code MPI_Cart_rank}). */
  int rankAt(int... coords);

  /** The partners for moving data so many steps up a dimension ({@code MPI_Cart_shift}). */
  Shift shift(int dimension, int steps);

  /**
   * Collective: the grid of the ranks that differ from this one only in the dimensions that remain.
   * It sends nothing ({@code MPI_Cart_sub}).
   */
  CartComm sub(boolean... remain);

  @Override
  CartComm dup();

  @Override
  CartComm dup(Info hints);
}
