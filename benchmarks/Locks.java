import cohort.Comm;
import cohort.LockType;
import cohort.Mpi;
import cohort.Window;
import java.util.Arrays;

/**
 * Times uncontended locks on rank 0, while the other ranks wait in a barrier.
 *
 * <p>Run {@code bin/mpirun -np 32 benchmarks/Locks.java}, beside {@code locks.c} for a native MPI.
 * {@code bin/mpijava benchmarks/Locks.java 2 256} runs those many ranks as threads.
 */
final class Locks {
  private static final long ROUND_NANOS = 20_000_000;
  private static final int WARM_ROUNDS = 15;
  private static final int ROUNDS = 9;

  private Locks() {}

  public static void main(String[] args) {
    if (args.length == 0) {
      Mpi.run(Locks::run);
    }
    for (String ranks : args) {
      Mpi.runThreads(Integer.parseInt(ranks), Locks::run);
    }
  }

  private static void run(Comm world) {
    try (Window window = world.allocateWindow(8)) {
      if (world.rank() == 0) {
        System.out.printf(
            "%d ranks, ns: exclusive lock-all %.1f, shared lock-all %.1f, loop of locks %.1f%n",
            world.size(),
            nanos(() -> lockAll(window, LockType.EXCLUSIVE)),
            nanos(() -> lockAll(window, LockType.SHARED)),
            nanos(() -> lockEach(window)));
      }
      world.barrier();
    }
  }

  private static void lockAll(Window window, LockType type) {
    window.lockAll(type);
    window.unlockAll();
  }

  private static void lockEach(Window window) {
    for (int rank = 0; rank < window.size(); rank++) {
      window.lock(LockType.EXCLUSIVE, rank);
    }
    for (int rank = 0; rank < window.size(); rank++) {
      window.unlock(rank);
    }
  }

  /** The median over the rounds of the time of one call. */
  private static double nanos(Runnable call) {
    double[] rounds = new double[WARM_ROUNDS + ROUNDS];
    for (int round = 0; round < rounds.length; round++) {
      long start = System.nanoTime();
      long calls = 0;
      for (; System.nanoTime() - start < ROUND_NANOS; calls += 100) {
        for (int i = 0; i < 100; i++) {
          call.run();
        }
      }
      rounds[round] = (double) (System.nanoTime() - start) / calls;
    }
    Arrays.sort(rounds, WARM_ROUNDS, rounds.length);
    return rounds[WARM_ROUNDS + ROUNDS / 2];
  }
}
