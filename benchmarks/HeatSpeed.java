import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import java.util.Arrays;
import java.util.Locale;

/**
 * A whole program: heat spreads over a square whose rows are shared out, with a halo exchange each
 * step and an allreduce each tenth. heat_speed.c is the same. Usage: HeatSpeed SIDE:STEPS. It
 * prints the seconds in the loop, the share of them spent communicating, and a cell that shows that
 * the two agree.
 */
public final class HeatSpeed {
  private HeatSpeed() {}

  public static void main(String[] args) {
    String[] sizes = args[0].split(":", -1);
    Mpi.run(world -> solve(world, args[0], Integer.parseInt(sizes[0]), Integer.parseInt(sizes[1])));
  }

  private static void solve(Comm world, String name, int side, int steps) {
    int rows = side / world.size();
    int up = world.rank() > 0 ? world.rank() - 1 : Comm.PROC_NULL;
    int down = world.rank() < world.size() - 1 ? world.rank() + 1 : Comm.PROC_NULL;
    double[][] now = new double[rows + 2][side];
    double[][] next = new double[rows + 2][side];
    if (world.rank() == 0) {
      Arrays.fill(now[0], 1);
      Arrays.fill(next[0], 1);
    }
    double probe = 0;
    long talking = 0;
    world.barrier();
    long start = System.nanoTime();
    for (int step = 0; step < steps; step++) {
      long before = System.nanoTime();
      world.sendrecv(Buf.of(now[1]), up, 0, Buf.of(now[rows + 1]), down, 0);
      world.sendrecv(Buf.of(now[rows]), down, 1, Buf.of(now[0]), up, 1);
      if (step % 10 == 0) {
        probe = world.allreduce(now[1][side / 2], Op.MAX);
      }
      talking += System.nanoTime() - before;
      for (int row = 1; row <= rows; row++) {
        relax(now[row - 1], now[row], now[row + 1], next[row]);
      }
      double[][] spare = now;
      now = next;
      next = spare;
    }
    long nanos = System.nanoTime() - start;
    if (world.rank() == 0) {
      System.out.printf(
          Locale.ROOT,
          "%s loop %.3f s, talking %.0f%%, probe %.9f%n",
          name,
          nanos / 1e9,
          100.0 * talking / nanos,
          probe);
    }
  }

  private static void relax(double[] above, double[] here, double[] below, double[] result) {
    for (int i = 1; i < here.length - 1; i++) {
      result[i] = 0.25 * (above[i] + below[i] + here[i - 1] + here[i + 1]);
    }
  }
}
