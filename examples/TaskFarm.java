import cohort.Buf;
import cohort.Comm;
import cohort.Command;
import cohort.Mpi;
import cohort.Pending;
import cohort.Request;
import cohort.Spawned;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Counts primes on a farm that grows: while ranges are left, it spawns more workers, and goes on
 * serving those that it has until the new ones have started.
 *
 * <pre>bin/mpirun -np 1 examples/TaskFarm.java</pre>
 */
final class TaskFarm {
  private static final int RANGES = 400;
  private static final int RANGE = 50_000;
  private static final int MOST_WORKERS = 3;
  private static final long NO_MORE = -1;

  /** A worker's line, and the place for its next answer. */
  private record Hand(Comm comm, LongBuffer answer) {}

  private TaskFarm() {}

  public static void main(String[] args) {
    // The farmer and the workers are one program. Only workers have a parent.
    Mpi.run(
        world -> {
          Optional<Comm> farmer = world.session().parent();
          if (farmer.isPresent()) {
            work(farmer.get());
          } else if (world.rank() == 0) {
            farm(world.session().self());
          }
        });
  }

  private static void farm(Comm self) {
    List<Hand> hands = new ArrayList<>();
    // The first request is the spawn that is under way; the others are the hands' answers.
    List<Request> requests = new ArrayList<>();
    Pending<Spawned> hiring = self.ispawn(Command.of(TaskFarm.class), 0);
    requests.add(hiring);
    long primes = 0;
    long next = 0;
    while (requests.stream().anyMatch(Request::isActive)) {
      int index = Request.awaitAny(requests.toArray(new Request[0])).orElseThrow().index();
      if (index == 0) {
        hands.add(new Hand(hiring.get().comm(), LongBuffer.allocate(1)));
        requests.add(hiring); // Inactive by now; it only holds the new hand's place.
        index = hands.size();
        if (hands.size() < MOST_WORKERS && next < RANGES) {
          hiring = self.ispawn(Command.of(TaskFarm.class), 0);
          requests.set(0, hiring);
        }
      }
      Hand hand = hands.get(index - 1);
      primes += hand.answer.get(0);
      if (next < RANGES) {
        hand.comm.send(Buf.of(new long[] {next++ * RANGE}), 0, 0);
        requests.set(index, hand.comm.irecv(Buf.of(hand.answer), 0, 0));
      } else {
        hand.comm.send(Buf.of(new long[] {NO_MORE}), 0, 0);
        hand.comm.disconnect();
      }
    }
    System.out.println(
        primes + " primes below " + RANGES * RANGE + " (workers: " + hands.size() + ")");
  }

  private static void work(Comm farmer) {
    long[] start = new long[1];
    for (farmer.recv(Buf.of(start), 0, 0); start[0] != NO_MORE; farmer.recv(Buf.of(start), 0, 0)) {
      farmer.send(Buf.of(new long[] {primesFrom(start[0])}), 0, 0);
    }
    farmer.disconnect();
  }

  private static long primesFrom(long start) {
    BitSet composite = new BitSet(RANGE);
    composite.set(0, (int) Math.max(0, 2 - start));
    for (long factor = 2; factor * factor < start + RANGE; factor++) {
      long first = Math.max(factor, Math.ceilDiv(start, factor)) * factor;
      for (long multiple = first; multiple < start + RANGE; multiple += factor) {
        composite.set((int) (multiple - start));
      }
    }
    return (long) RANGE - composite.cardinality();
  }
}
