import cohort.Comm;
import cohort.Op;
import java.util.Arrays;
import java.util.Locale;

/** How FileSpeed and WindowSpeed time a call, as timing.h does for a native MPI. */
final class Timing {
  private static final double WARM_SECONDS = 0.8;
  private static final double ROUND_SECONDS = 0.005;
  private static final int ROUNDS = 7;

  private Timing() {}

  /**
   * Prints the median microseconds of a call on the slowest rank, after a warm-up that picks the
   * length of a round. Collective; {@code prepare} runs before each round.
   */
  static void report(Comm world, String spec, Runnable prepare, Runnable call) {
    long calls = 1;
    for (double warm = 0; warm < WARM_SECONDS; ) {
      double seconds = timed(world, prepare, call, calls);
      warm += seconds;
      calls *= seconds < ROUND_SECONDS ? 2 : 1;
    }
    double[] rounds = new double[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      rounds[i] = timed(world, prepare, call, calls) / calls;
    }
    Arrays.sort(rounds);
    if (world.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s %.4f%n", spec, rounds[ROUNDS / 2] * 1e6);
    }
  }

  private static double timed(Comm world, Runnable prepare, Runnable call, long calls) {
    prepare.run();
    world.barrier();
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      call.run();
    }
    return world.allreduce((System.nanoTime() - start) / 1e9, Op.MAX);
  }
}
