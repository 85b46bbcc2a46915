import cohort.Comm;
import cohort.Mpi;
import cohort.Op;

/**
 * Finds pi as the area under 4 / (1 + x * x) from 0 to 1. Start here: it shows ranks and one
 * collective.
 *
 * <pre>bin/mpirun -np 4 examples/Pi.java</pre>
 */
final class Pi {
  private static final int STRIPS = 10_000_000;

  private Pi() {}

  public static void main(String[] args) {
    // Every rank runs this same program. Only world.rank() tells them apart.
    Mpi.run(
        world -> {
          double pi = integrate(world);
          if (world.rank() == 0) {
            System.out.printf("pi is about %.10f (ranks: %d)%n", pi, world.size());
          }
        });
  }

  static double integrate(Comm world) {
    // The strips are dealt out like cards: with four ranks, rank 1 takes 1, 5, 9 and so on.
    double sum = 0;
    for (int strip = world.rank(); strip < STRIPS; strip += world.size()) {
      double x = (strip + 0.5) / STRIPS;
      sum += 4 / (1 + x * x);
    }
    // A collective: every rank calls it, and every rank gets the total.
    return world.allreduce(sum, Op.SUM) / STRIPS;
  }
}
