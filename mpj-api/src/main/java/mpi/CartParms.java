package mpi;

import cohort.CartComm;

/** A grid's shape, and a rank's place in it. */
public class CartParms {
  /** The ranks along each dimension. */
  public int[] dims;

  /** Whether each dimension wraps around. */
  public boolean[] periods;

  /** The rank's place. */
  public int[] coords;

  CartParms(CartComm grid) {
    dims = grid.dims();
    periods = grid.periods();
    coords = grid.coords();
  }
}
