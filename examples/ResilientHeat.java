import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import cohort.ProcessFailedException;
import cohort.RevokedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * {@link Heat}, with the same answer whichever ranks are killed on the way. It shows checkpoints in
 * a neighbour's memory, and repair by shrinking.
 *
 * <pre>bin/mpirun --with-ft ulfm -np 4 examples/ResilientHeat.java [heat.png]</pre>
 *
 * <p>Each rank prints its process id, for {@code kill -9}.
 */
final class ResilientHeat {
  private static final int STEPS_PER_CHECKPOINT = 50;
  private static final int TAG = 1;

  /** No temperature is negative. */
  private static final double LOST = -1;

  /** Cells from an index of the plate on. */
  @SuppressWarnings("ArrayRecordComponent") // Bands are never compared.
  private record Band(int start, double[] cells) {}

  private final int side;
  private Comm comm;

  /** The last checkpoint that all ranks completed: this rank's band, and its neighbour's. */
  private List<Band> saved = List.of();

  private int savedStep;

  ResilientHeat(Comm world, int side) {
    this.side = side;
    comm = world.dup();
  }

  public static void main(String[] args) {
    Path file = Path.of(args.length > 0 ? args[0] : "heat.png");
    int side = 384;
    Mpi.run(
        world -> {
          System.out.println(
              "rank " + world.rank() + " is process " + ProcessHandle.current().pid());
          ResilientHeat solver = new ResilientHeat(world, side);
          double[] plate = solver.simulate(60_000, _ -> {});
          if (solver.comm.rank() == 0) {
            Heat.draw(plate, side, file);
            System.out.println("wrote " + file + " with " + solver.comm.size() + " ranks left");
          }
        });
  }

  /** Returns the whole plate on every survivor. */
  double[] simulate(int steps, IntConsumer beforeStep) {
    while (true) {
      Optional<double[]> plate = resume(steps, beforeStep);
      if (plate.isPresent()) {
        return plate.get();
      }
      try (Comm broken = comm) {
        comm = broken.shrink();
      }
    }
  }

  /** Goes on from the last checkpoint, until the end or until a rank dies. */
  private Optional<double[]> resume(int steps, IntConsumer beforeStep) {
    Heat heat = new Heat(comm, side);
    double[] plate = new double[side * side];
    if (!together(() -> assemble(saved, plate))) {
      return Optional.empty();
    }
    if (Arrays.stream(plate).anyMatch(cell -> cell == LOST)) {
      // There is no checkpoint yet, or a rank has died together with the one that kept its band.
      savedStep = 0;
    } else {
      heat.load(plate);
    }
    while (savedStep < steps) {
      int end = Math.min(steps, savedStep + STEPS_PER_CHECKPOINT);
      List<Band> bands = new ArrayList<>();
      Runnable stretch =
          () -> {
            for (int step = savedStep; step < end; step++) {
              beforeStep.accept(step);
              heat.step();
            }
            bands.add(new Band(heat.start(), heat.band()));
            bands.add(passOn(bands.getFirst()));
          };
      if (!together(stretch)) {
        return Optional.empty();
      }
      saved = bands;
      savedStep = end;
    }
    return together(() -> assemble(saved, plate)) ? Optional.of(plate) : Optional.empty();
  }

  /** Whether the work succeeded everywhere. All survivors get the same answer. */
  private boolean together(Runnable work) {
    boolean done = false;
    try {
      work.run();
      done = true;
    } catch (ProcessFailedException | RevokedException e) {
      // Other ranks may be waiting for this one.
      comm.revoke();
    }
    try {
      return comm.agree(done);
    } catch (ProcessFailedException onAllSurvivors) {
      return false;
    }
  }

  /** Gives the next rank a copy of a band, and returns that of the previous rank. */
  private Band passOn(Band own) {
    int next = (comm.rank() + 1) % comm.size();
    int previous = (comm.rank() + comm.size() - 1) % comm.size();
    int[] shape = {own.start, own.cells.length};
    comm.sendrecvReplace(Buf.of(shape), next, TAG, previous, TAG);
    Band neighbours = new Band(shape[0], new double[shape[1]]);
    comm.sendrecv(Buf.of(own.cells), next, TAG, Buf.of(neighbours.cells), previous, TAG);
    return neighbours;
  }

  private void assemble(List<Band> bands, double[] plate) {
    Arrays.fill(plate, LOST);
    for (Band band : bands) {
      System.arraycopy(band.cells, 0, plate, band.start, band.cells.length);
    }
    comm.allreduce(Buf.of(plate), Op.MAX);
  }
}
