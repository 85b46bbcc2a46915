import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import java.util.Arrays;
import java.util.Locale;

/**
 * Times each round trip of 8 bytes between two new ranks. It prints, in microseconds one way, the
 * mean of the first thousand messages, and the median and 99.9th percentile of the next two
 * million.
 */
public final class Latency {
  private static final int FIRST = 500;
  private static final int LATER = 1_000_000;

  private Latency() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          long[] nanos = new long[FIRST + LATER];
          long[] word = new long[1];
          world.barrier();
          for (int i = 0; i < nanos.length; i++) {
            nanos[i] = roundTrip(world, word);
          }
          Arrays.sort(nanos, FIRST, nanos.length);
          if (world.rank() == 0) {
            System.out.printf(
                Locale.ROOT,
                "%.3f %.3f %.3f%n",
                Arrays.stream(nanos, 0, FIRST).sum() / 2e3 / FIRST,
                nanos[FIRST + LATER / 2] / 2e3,
                nanos[FIRST + LATER - LATER / 1000] / 2e3);
          }
        });
  }

  private static long roundTrip(Comm world, long[] word) {
    long start = System.nanoTime();
    if (world.rank() == 0) {
      world.send(Buf.of(word), 1, 0);
      world.recv(Buf.of(word), 1, 0);
    } else {
      world.recv(Buf.of(word), 0, 0);
      world.send(Buf.of(word), 0, 0);
    }
    return System.nanoTime() - start;
  }
}
