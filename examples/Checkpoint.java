import cohort.ArrayOrder;
import cohort.Buf;
import cohort.CartComm;
import cohort.Comm;
import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.Distribution;
import cohort.FileMode;
import cohort.Mpi;
import cohort.Op;
import cohort.ParallelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Keeps a 3-D array in a checkpoint that any number of ranks can restart from. Each run takes ten
 * more steps. It shows file views and collective reads and writes.
 *
 * <pre>
 * bin/mpirun -np 4 examples/Checkpoint.java cube.dat
 * bin/mpirun -np 3 examples/Checkpoint.java cube.dat
 * </pre>
 */
final class Checkpoint {
  /** The file holds the step and the side, and then the whole cube in row-major order. */
  private static final int HEADER_BYTES = 2 * Long.BYTES;

  private final Comm world;
  private final int side;

  /** Which cells of the cube are this rank's. */
  private final Datatype share;

  private final double[] cells;
  private long step;

  Checkpoint(Comm world, int side) {
    this.world = world;
    this.side = side;
    Distribution[] blocks = {Distribution.BLOCK, Distribution.BLOCK, Distribution.BLOCK};
    long[] sizes = {side, side, side};
    int[] grid = CartComm.createDims(world.size(), 0, 0, 0);
    share = Datatype.DOUBLE.darray(world.size(), world.rank(), sizes, blocks, grid, ArrayOrder.C);
    cells = new double[(int) (share.size() / Double.BYTES)];
  }

  public static void main(String[] args) {
    Path path = Path.of(args.length > 0 ? args[0] : "cube.dat");
    Mpi.run(
        world -> {
          Checkpoint cube = new Checkpoint(world, 64);
          double sum = cube.resume(path, 10);
          if (world.rank() == 0) {
            System.out.printf(
                "step %d: the sum is %.6f (ranks: %d)%n", cube.step, sum, world.size());
          }
        });
  }

  /** Takes more steps from the checkpoint, or from the start, and returns the sum of the cells. */
  double resume(Path path, int steps) throws IOException {
    if (world.bcast(Files.exists(path) ? 1 : 0, 0) == 1) {
      load(path);
    } else {
      start();
    }
    double sum = 0;
    for (int i = 0; i < cells.length; i++) {
      for (int s = 0; s < steps; s++) {
        cells[i] = 3.7 * cells[i] * (1 - cells[i]);
      }
      sum += cells[i];
    }
    step += steps;
    save(path);
    return world.allreduce(sum, Op.SUM);
  }

  /** Gives each cell a value of its own. The cube is small enough to make whole. */
  private void start() {
    double[] whole = new double[side * side * side];
    for (int i = 0; i < whole.length; i++) {
      whole[i] = (i + 0.5) / whole.length;
    }
    Buf.of(whole, 0, 1, share).copyTo(Buf.of(cells));
  }

  private void load(Path path) {
    try (ParallelFile file = world.openFile(path, FileMode.READ_ONLY)) {
      long[] header = new long[2];
      file.setView(0, Datatype.LONG, Datatype.LONG, DataRepresentation.EXTERNAL32);
      file.readAll(Buf.of(header));
      if (header[1] != side || file.size() != HEADER_BYTES + share.extent()) {
        throw new IllegalArgumentException(path + " is no checkpoint of a cube of side " + side);
      }
      step = header[0];
      // Through the view, this rank sees only its own cells, one after another.
      file.setView(HEADER_BYTES, Datatype.DOUBLE, share, DataRepresentation.EXTERNAL32);
      file.readAll(Buf.of(cells));
    }
  }

  /** Writes beside the old checkpoint and then renames, so that a crash leaves one whole. */
  private void save(Path path) throws IOException {
    Path fresh = path.resolveSibling(path.getFileName() + ".new");
    try (ParallelFile file = world.openFile(fresh, FileMode.CREATE, FileMode.WRITE_ONLY)) {
      file.setSize(0);
      file.setView(0, Datatype.LONG, Datatype.LONG, DataRepresentation.EXTERNAL32);
      file.writeAll(world.rank() == 0 ? Buf.of(new long[] {step, side}) : Buf.EMPTY);
      file.setView(HEADER_BYTES, Datatype.DOUBLE, share, DataRepresentation.EXTERNAL32);
      file.writeAll(Buf.of(cells));
      file.free();
    }
    if (world.rank() == 0) {
      Files.move(fresh, path, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
