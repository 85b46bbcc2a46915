package cohort.internal.comm;

import cohort.CartComm;
import cohort.ErrorClass;
import cohort.Info;
import cohort.internal.engine.Context;
import java.util.Arrays;

/** The calls on a Cartesian communicator. */
public interface CartCalls extends CartComm, NeighborQueries {
  private Grid grid(String call) {
    return (Grid) topology(call);
  }

  @Override
  default int dimensions() {
    return grid("dimensions").dims.length;
  }

  @Override
  default int[] dims() {
    return grid("dims").dims.clone();
  }

  @Override
  default boolean[] periods() {
    return grid("periods").periods.clone();
  }

  @Override
  default int[] coords(int rank) {
    Grid grid = grid("coords");
    new Checks(context(), "coords").rank("the rank", rank, grid.size);
    int[] coords = new int[grid.dims.length];
    Arrays.setAll(coords, dimension -> grid.coordinate(rank, dimension));
    return coords;
  }

  @Override
  default int rankAt(int... coords) {
    Grid grid = grid("rankAt");
    Checks checks = new Checks(context(), "rankAt");
    checks.length(
        ErrorClass.DIMS, "coords", checks.present("coords", coords).length, grid.dims.length);
    int rank = 0;
    for (int d = 0; d < coords.length; d++) {
      rank = grid.step(rank, d, coords[d]);
      if (rank == PROC_NULL) {
        throw checks.error(
            ErrorClass.ARG,
            "coords[%d] is %d, but that dimension runs from 0 to %d and is not periodic",
            d,
            coords[d],
            grid.dims[d] - 1);
      }
    }
    return rank;
  }

  @Override
  default Shift shift(int dimension, int steps) {
    Grid grid = grid("shift");
    if (dimension < 0 || dimension >= grid.dims.length) {
      throw context()
          .error(
              ErrorClass.DIMS,
              "shift",
              "there is no dimension " + dimension + " in a grid of " + Arrays.toString(grid.dims));
    }
    int rank = context().rank;
    return new Shift(grid.step(rank, dimension, -(long) steps), grid.step(rank, dimension, steps));
  }

  @Override
  default CartComm sub(boolean... remain) {
    Grid grid = grid("sub");
    Context context = context();
    Checks checks = new Checks(context, "sub");
    checks.length(
        ErrorClass.DIMS, "remain", checks.present("remain", remain).length, grid.dims.length);
    int[] ranks = grid.slice(context.rank, remain);
    Context child =
        handle().among(Context.mix(context.nextId(), ranks[0]), context.members.select(ranks));
    return (CartComm) handle().child(child, grid.keeping(remain, child.rank));
  }

  @Override
  default CartComm dup() {
    return (CartComm) NeighborQueries.super.dup();
  }

  @Override
  default CartComm dup(Info hints) {
    return (CartComm) NeighborQueries.super.dup(hints);
  }
}
