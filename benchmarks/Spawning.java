import cohort.Buf;
import cohort.Comm;
import cohort.Command;
import cohort.Mpi;
import java.util.Arrays;
import java.util.Optional;

/**
 * Times spawning two children, a message to and from each, and the disconnect; and then messages to
 * a child. Run with {@code bin/mpirun -np 1 benchmarks/Spawning.java}. With {@code -np 2} it times
 * the same messages within one job. The same rounds in C are in {@code spawning.c}.
 */
public class Spawning {
  private static final int ROUNDS = 7;
  private static final int BATCHES = 15;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Optional<Comm> parent = world.session().parent();
          if (parent.isPresent()) {
            serve(parent.get(), args[0]);
          } else if (world.size() == 2) {
            messages(world, 1 - world.rank(), world.rank() == 0);
          } else {
            rounds(world);
            Comm child = world.spawn(Command.of(Spawning.class, "messages"), 0).comm();
            messages(child, 0, true);
            child.disconnect();
          }
        });
  }

  private static void serve(Comm parent, String what) {
    if (what.equals("messages")) {
      messages(parent, 0, false);
    } else {
      pingPong(parent, 0, false, Buf.of(new int[1]), 1);
    }
    parent.disconnect();
  }

  private static void rounds(Comm world) {
    long[] millis = new long[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      Comm children = world.spawn(Command.of(Spawning.class, "once").times(2), 0).comm();
      for (int child = 0; child < 2; child++) {
        pingPong(children, child, true, Buf.of(new int[1]), 1);
      }
      children.disconnect();
      millis[round] = (System.nanoTime() - start) / 1_000_000;
    }
    System.out.println("spawn 2, exchange, disconnect, ms a round: " + Arrays.toString(millis));
  }

  private static void messages(Comm comm, int peer, boolean first) {
    for (int bytes : new int[] {8, 64 << 10}) {
      Buf buf = Buf.of(new byte[bytes]);
      int trips = bytes == 8 ? 100_000 : 3_000;
      double[] micros = new double[BATCHES];
      for (int batch = 0; batch < BATCHES; batch++) {
        long start = System.nanoTime();
        pingPong(comm, peer, first, buf, trips);
        micros[batch] = (System.nanoTime() - start) / 2e3 / trips;
      }
      Arrays.sort(micros);
      if (first) {
        System.out.printf("%d B: %.3f us one way%n", bytes, micros[BATCHES / 2]);
      }
    }
  }

  private static void pingPong(Comm comm, int peer, boolean first, Buf buf, int trips) {
    for (int step = first ? 0 : 1; step < 2 * trips + (first ? 0 : 1); step++) {
      if (step % 2 == 0) {
        comm.send(buf, peer, 0);
      } else {
        comm.recv(buf, peer, 0);
      }
    }
  }
}
