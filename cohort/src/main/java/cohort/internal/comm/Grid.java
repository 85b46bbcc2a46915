package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.collective.Neighbors;
import java.util.Arrays;

/** A Cartesian topology, in row-major order. */
public final class Grid implements Topology {
  final int[] dims;
  final boolean[] periods;
  final int size;

  /** How many ranks apart two neighbours in each dimension are. */
  private final int[] strides;

  private final int[] adjacent;
  private final Neighbors neighbors;

  Grid(int[] dims, boolean[] periods, int rank) {
    this.dims = dims;
    this.periods = periods;
    strides = new int[dims.length];
    int stride = 1;
    for (int d = dims.length - 1; d >= 0; d--) {
      strides[d] = stride;
      stride *= dims[d];
    }
    size = stride;
    adjacent = new int[2 * dims.length];
    Arrays.setAll(adjacent, i -> step(rank, i / 2, i % 2 == 0 ? -1 : 1));
    neighbors = Neighbors.ofGrid(adjacent);
  }

  static Grid checked(Checks checks, int[] dims, boolean[] periods) {
    int[] sizes = checks.present("dims", dims).clone();
    checks.length(
        ErrorClass.DIMS, "periods", checks.present("periods", periods).length, sizes.length);
    int ranks = checks.context().members.size();
    long nodes = 1;
    for (int size : sizes) {
      if (size < 1) {
        throw checks.error(
            ErrorClass.DIMS,
            "the sizes %s must be 1 or more; CartComm.createDims fills in zeros",
            Arrays.toString(sizes));
      }
      nodes *= size;
      if (nodes > ranks) {
        throw checks.error(
            ErrorClass.DIMS,
            "a grid of %s needs more than the %d ranks",
            Arrays.toString(sizes),
            ranks);
      }
    }
    return new Grid(sizes, periods.clone(), checks.context().rank);
  }

  int coordinate(int rank, int dimension) {
    return rank / strides[dimension] % dims[dimension];
  }

  /** The rank so many steps away, or {@link Comm#PROC_NULL} beyond an edge. */
  int step(int rank, int dimension, long steps) {
    int from = coordinate(rank, dimension);
    long to = periods[dimension] ? Math.floorMod(from + steps, dims[dimension]) : from + steps;
    return to < 0 || to >= dims[dimension]
        ? Comm.PROC_NULL
        : rank + (int) (to - from) * strides[dimension];
  }

  /** The ranks that differ from this one only in the dimensions that remain, in order. */
  int[] slice(int rank, boolean[] remain) {
    int count = 1;
    int first = rank;
    for (int d = 0; d < dims.length; d++) {
      if (remain[d]) {
        count *= dims[d];
        first -= coordinate(rank, d) * strides[d];
      }
    }
    int[] ranks = new int[count];
    ranks[0] = first;
    int filled = 1;
    for (int d = dims.length - 1; d >= 0; d--) {
      if (remain[d]) {
        for (int i = filled; i < filled * dims[d]; i++) {
          ranks[i] = ranks[i - filled] + strides[d];
        }
        filled *= dims[d];
      }
    }
    return ranks;
  }

  /** The grid of a {@link #slice}, as one of its ranks sees it. */
  Grid keeping(boolean[] remain, int rank) {
    int[] keptDims = new int[dims.length];
    boolean[] keptPeriods = new boolean[dims.length];
    int kept = 0;
    for (int d = 0; d < dims.length; d++) {
      if (remain[d]) {
        keptDims[kept] = dims[d];
        keptPeriods[kept++] = periods[d];
      }
    }
    return new Grid(Arrays.copyOf(keptDims, kept), Arrays.copyOf(keptPeriods, kept), rank);
  }

  @Override
  public Neighbors neighbors() {
    return neighbors;
  }

  @Override
  public int[] sources() {
    return adjacent;
  }

  @Override
  public int[] destinations() {
    return adjacent;
  }
}
