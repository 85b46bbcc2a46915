import cohort.CartComm;
import cohort.Comm;
import cohort.Mpi;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Times the making of communicators. Run with {@code bin/mpijava benchmarks/Communicators.java}.
 */
public class Communicators {
  private static final int DUPS = 2_000_000;

  /** Keeps the JIT from seeing that a duplicate is never used. */
  static Comm latest;

  public static void main(String[] args) {
    Mpi.runThreads(1, Communicators::dupAndFree);
    Mpi.runThreads(1024, Communicators::split);
    createDims();
  }

  private static void dupAndFree(Comm world) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long best = Long.MAX_VALUE;
    long bytes = 0;
    for (int round = 0; round < 8; round++) {
      bytes = -threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      for (int i = 0; i < DUPS; i++) {
        latest = world.dup();
        latest.free();
      }
      best = Math.min(best, System.nanoTime() - start);
      bytes += threads.getCurrentThreadAllocatedBytes();
    }
    System.out.printf("dup and free: %.1f ns, %d bytes%n", (double) best / DUPS, bytes / DUPS);
  }

  private static void split(Comm world) {
    for (int round = 1; round <= 4; round++) {
      world.barrier();
      double start = Mpi.wtime();
      world.split(world.rank() % 32, -world.rank()).free();
      world.barrier();
      if (world.rank() == 0) {
        System.out.printf(
            "split %d of %d ranks, and a barrier: %.0f ms%n",
            round, world.size(), 1e3 * (Mpi.wtime() - start));
      }
    }
  }

  /**
   * The int with the most divisors, and one whose large prime makes most of the search fruitless.
   */
  private static void createDims() {
    double worst = 0;
    for (int nodes : new int[] {2_095_133_040, 720_720 * 2971}) {
      for (int count = 2; count <= 16; count++) {
        double start = Mpi.wtime();
        CartComm.createDims(nodes, new int[count]);
        worst = Math.max(worst, Mpi.wtime() - start);
      }
    }
    System.out.printf("slowest createDims: %.1f ms%n", 1e3 * worst);
  }
}
