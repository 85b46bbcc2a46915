import cohort.Buf;
import cohort.CartComm;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Op;
import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;

/**
 * Solves Poisson's equation on the unit square by conjugate gradients. It shows a Cartesian grid of
 * ranks, a derived datatype for a column, and dot products by allreduce.
 *
 * <pre>bin/mpirun -np 4 examples/ConjugateGradient.java</pre>
 *
 * <p>Each rank owns a block of the mesh. A vector is that block, row after row, in a frame of one
 * cell. The frame holds the neighbours' edges, or the zeros of the boundary.
 */
final class ConjugateGradient {
  /** The error is the largest at any point, against the exact solution. */
  record Result(int iterations, double error) implements Serializable {}

  private static final double TOLERANCE = 1e-10;
  private static final int TAG = 0;

  private final CartComm grid;
  private final double spacing;
  private final int firstRow;
  private final int firstColumn;
  private final int rows;
  private final int columns;
  private final int width;
  private final Datatype column;

  private ConjugateGradient(CartComm grid, int side) {
    this.grid = grid;
    spacing = 1.0 / (side + 1);
    int[] dims = grid.dims();
    int[] at = grid.coords();
    firstRow = side * at[0] / dims[0];
    firstColumn = side * at[1] / dims[1];
    rows = side * (at[0] + 1) / dims[0] - firstRow;
    columns = side * (at[1] + 1) / dims[1] - firstColumn;
    width = columns + 2;
    // A column is one double from each row. With a datatype for that, we need not copy it out.
    column = Datatype.DOUBLE.vector(rows, 1, width);
  }

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Result result = solve(world, 256);
          if (world.rank() == 0) {
            System.out.printf(
                "converged in %d iterations; the largest error is %.1e%n",
                result.iterations, result.error);
          }
        });
  }

  /** Solves on a mesh of side by side points. Every rank gets the result. */
  static Result solve(Comm world, int side) {
    // As square a grid as the number of ranks allows, such as 3 by 2 for six.
    int[] dims = CartComm.createDims(world.size(), 0, 0);
    // No block may be empty. Ranks that do not fit on the grid get no communicator, and sit out.
    int[] fitting = {Math.min(dims[0], side), Math.min(dims[1], side)};
    Result result = null;
    try (CartComm grid = world.createCart(fitting, new boolean[] {false, false}).orElse(null)) {
      if (grid != null) {
        result = new ConjugateGradient(grid, side).iterate();
      }
    }
    return world.bcastObject(result, Result.class, 0);
  }

  /** The textbook algorithm. All its communication is inside multiply and dot. */
  private Result iterate() {
    double[] residual = sample((x, y) -> 2 * (x * (1 - x) + y * (1 - y)));
    double[] direction = residual.clone();
    double[] solution = new double[residual.length];
    double[] product = new double[residual.length];
    double norm = dot(residual, residual);
    double enough = norm * TOLERANCE * TOLERANCE;
    int iterations = 0;
    // An allreduce gives every rank the very same bits, so all leave the loop together.
    for (; norm > enough; iterations++) {
      multiply(direction, product);
      double step = norm / dot(direction, product);
      combine(solution, solution, step, direction);
      combine(residual, residual, -step, product);
      double oldNorm = norm;
      norm = dot(residual, residual);
      combine(direction, residual, norm / oldNorm, direction);
    }
    double[] error = sample((x, y) -> x * (1 - x) * y * (1 - y));
    combine(error, error, -1, solution);
    double largest = 0;
    for (double each : error) {
      largest = Math.max(largest, Math.abs(each));
    }
    return new Result(iterations, grid.allreduce(largest, Op.MAX));
  }

  /** The five-point stencil for minus the Laplacian. */
  private void multiply(double[] v, double[] product) {
    fillFrame(v);
    double scale = 1 / (spacing * spacing);
    for (int row = 1; row <= rows; row++) {
      for (int i = row * width + 1; i <= row * width + columns; i++) {
        product[i] = scale * (4 * v[i] - v[i - 1] - v[i + 1] - v[i - width] - v[i + width]);
      }
    }
  }

  private void fillFrame(double[] v) {
    shift(0, +1, row(v, rows), row(v, 0));
    shift(0, -1, row(v, 1), row(v, rows + 1));
    shift(1, +1, column(v, columns), column(v, 0));
    shift(1, -1, column(v, 1), column(v, columns + 1));
  }

  /** Every rank passes an edge one step along a dimension. Beyond the grid is PROC_NULL. */
  private void shift(int dimension, int steps, Buf edge, Buf frame) {
    CartComm.Shift partners = grid.shift(dimension, steps);
    grid.sendrecv(edge, partners.dest(), TAG, frame, partners.source(), TAG);
  }

  private Buf row(double[] v, int index) {
    return Buf.of(v, (long) index * width + 1, columns);
  }

  private Buf column(double[] v, int index) {
    return Buf.of(v, (long) width + index, 1, column);
  }

  private double dot(double[] a, double[] b) {
    double sum = 0;
    for (int row = 1; row <= rows; row++) {
      for (int i = row * width + 1; i <= row * width + columns; i++) {
        sum += a[i] * b[i];
      }
    }
    return grid.allreduce(sum, Op.SUM);
  }

  /** Sets result to a + factor * b. */
  private void combine(double[] result, double[] a, double factor, double[] b) {
    for (int row = 1; row <= rows; row++) {
      for (int i = row * width + 1; i <= row * width + columns; i++) {
        result[i] = a[i] + factor * b[i];
      }
    }
  }

  private double[] sample(DoubleBinaryOperator function) {
    double[] v = new double[(rows + 2) * width];
    for (int row = 1; row <= rows; row++) {
      for (int i = 1; i <= columns; i++) {
        v[row * width + i] =
            function.applyAsDouble((firstColumn + i) * spacing, (firstRow + row) * spacing);
      }
    }
    return v;
  }
}
