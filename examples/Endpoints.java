import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;

/**
 * Counts primes with a pipeline of threads that spans the processes. Each thread has a rank of its
 * own, so it passes numbers on in the same way whether the next thread is in this process or not.
 *
 * <pre>bin/mpirun -np 2 examples/Endpoints.java</pre>
 */
final class Endpoints {
  private static final int THREADS = 50;
  private static final int LIMIT = 1_000_000;
  private static final int BATCH = 10_000;

  private Endpoints() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          long primes = countPrimes(world, THREADS, LIMIT);
          if (world.rank() == 0) {
            System.out.printf(
                "%d primes below %d (endpoints: %d)%n", primes, LIMIT, THREADS * world.size());
          }
        });
  }

  static long countPrimes(Comm world, int threads, int limit)
      throws InterruptedException, ExecutionException {
    // A virtual thread parks while it waits, so there can be far more of them than cores.
    CompletionService<Long> stages = new ExecutorCompletionService<>(Thread::startVirtualThread);
    // One new communicator, in which this process has several ranks: a handle for each.
    List<Comm> mine = world.createEndpoints(threads);
    for (Comm comm : mine) {
      var _ = stages.submit(() -> sieve(comm, limit));
    }
    // Taking the stages as they end means that an exception in any of them ends the job.
    long primes = 0;
    for (int i = 0; i < threads; i++) {
      primes = stages.take().get();
    }
    mine.forEach(Comm::free);
    return primes;
  }

  /** One stage: strikes out the multiples of this rank's share of the divisors. */
  private static long sieve(Comm comm, int limit) {
    int rank = comm.rank();
    boolean last = rank == comm.size() - 1;
    long primes = 0;
    for (int from = 2; from < limit; from += BATCH) {
      boolean[] struck = new boolean[Math.min(BATCH, limit - from)];
      if (rank > 0) {
        comm.recv(Buf.of(struck), rank - 1, 0);
      }
      for (int divisor = 2 + rank; divisor * divisor < limit; divisor += comm.size()) {
        int multiple = Math.max(divisor, Math.ceilDiv(from, divisor)) * divisor;
        for (; multiple - from < struck.length; multiple += divisor) {
          struck[multiple - from] = true;
        }
      }
      if (last) {
        for (boolean composite : struck) {
          primes += composite ? 0 : 1;
        }
      } else {
        comm.send(Buf.of(struck), rank + 1, 0);
      }
    }
    // A collective of all the threads of all the processes.
    return comm.allreduce(primes, Op.SUM);
  }
}
