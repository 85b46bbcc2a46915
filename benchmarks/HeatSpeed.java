import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import java.util.Arrays;
import java.util.Locale;

/**
 * A whole program: heat spreads over a square whose rows are shared out, with a halo exchange each
 * step and an allreduce each tenth. heat_speed.c is the same. Usage: HeatSpeed SIDE STEPS. It
 * prints the seconds of all steps, those of their second half, the percentage of that half spent
 * communicating, and a cell that shows that the two programs agree.
 */
public final class HeatSpeed {
  private final Comm world;
  private final int rows;
  private final int up;
  private final int down;
  private double[][] now;
  private double[][] next;
  private double probe;
  private long talking;

  private HeatSpeed(Comm world, int side) {
    this.world = world;
    rows = side / world.size();
    up = world.rank() > 0 ? world.rank() - 1 : Comm.PROC_NULL;
    down = world.rank() < world.size() - 1 ? world.rank() + 1 : Comm.PROC_NULL;
    now = new double[rows + 2][side];
    next = new double[rows + 2][side];
    if (world.rank() == 0) {
      Arrays.fill(now[0], 1);
      Arrays.fill(next[0], 1);
    }
  }

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          HeatSpeed heat = new HeatSpeed(world, Integer.parseInt(args[0]));
          int half = Integer.parseInt(args[1]) / 2;
          world.barrier();
          long cold = heat.time(half);
          long warm = heat.time(half);
          if (world.rank() == 0) {
            System.out.printf(
                Locale.ROOT,
                "%.3f %.3f %.0f %.9f%n",
                (cold + warm) / 1e9,
                warm / 1e9,
                100.0 * heat.talking / warm,
                heat.probe);
          }
        });
  }

  private long time(int steps) {
    talking = 0;
    long start = System.nanoTime();
    for (int step = 0; step < steps; step++) {
      talk(step);
      compute();
    }
    return System.nanoTime() - start;
  }

  private void talk(int step) {
    long before = System.nanoTime();
    world.sendrecv(Buf.of(now[1]), up, 0, Buf.of(now[rows + 1]), down, 0);
    world.sendrecv(Buf.of(now[rows]), down, 1, Buf.of(now[0]), up, 1);
    if (step % 10 == 0) {
      probe = world.allreduce(now[1][now[1].length / 2], Op.MAX);
    }
    talking += System.nanoTime() - before;
  }

  private void compute() {
    for (int row = 1; row <= rows; row++) {
      relax(now[row - 1], now[row], now[row + 1], next[row]);
    }
    double[][] spare = now;
    now = next;
    next = spare;
  }

  /**
   * Java has no {@code restrict}, so C2 will not vectorise a loop that writes one array at i and
   * reads another at i - 1. The left neighbours therefore go through the result.
   */
  private static void relax(double[] above, double[] here, double[] below, double[] result) {
    System.arraycopy(here, 0, result, 1, here.length - 2);
    for (int i = 1; i < here.length - 1; i++) {
      result[i] = 0.25 * (above[i] + below[i] + result[i] + here[i + 1]);
    }
  }
}
