import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Parts;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Sorts keys that are spread over the ranks, so that rank 0 ends with the smallest and the last
 * rank with the largest. It shows collectives whose receivers do not know the sizes beforehand.
 *
 * <pre>bin/mpirun -np 4 examples/SampleSort.java</pre>
 */
final class SampleSort {
  private static final int SAMPLES_PER_RANK = 256;

  private SampleSort() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] sorted = sort(world, myKeys(world, 4_000_000));
          String summary = "rank " + world.rank() + " has " + sorted.length + " keys";
          if (sorted.length > 0) {
            summary += ", from " + sorted[0] + " to " + sorted[sorted.length - 1];
          }
          // Ranks that print at once do so in any order, so let rank 0 print for all.
          world.gatherObjects(summary, String.class, 0).forEach(System.out::println);
        });
  }

  /** This rank's share of some keys, most of them small, so that equal ranges would be unfair. */
  static int[] myKeys(Comm world, int total) {
    return IntStream.iterate(world.rank(), i -> i < total, i -> i + world.size())
        .map(i -> (int) (1e9 * Math.pow(new SplittableRandom(i).nextDouble(), 3)))
        .toArray();
  }

  /** Returns this rank's stretch of the sorted whole. */
  static int[] sort(Comm world, int[] keys) {
    Arrays.sort(keys);

    // Everyone offers evenly spaced samples, and so everyone sees how the keys are distributed.
    int[] offered = new int[Math.min(SAMPLES_PER_RANK, keys.length)];
    Arrays.setAll(offered, i -> keys[(int) ((i + 0.5) * keys.length / offered.length)]);
    int[] samples = world.allgatherv(Buf.of(offered)).array(int[].class);
    Arrays.sort(samples);

    // The samples are cut into equal runs, one for each rank. A key goes to the rank of its run.
    int[] counts = new int[world.size()];
    int owner = 0;
    for (int key : keys) {
      while (owner + 1 < counts.length
          && key >= samples[(int) ((owner + 1L) * samples.length / counts.length)]) {
        owner++;
      }
      counts[owner]++;
    }

    // Parts cuts the array into a block for each rank. The result is a new array of what came.
    int[] mine = world.alltoallv(Parts.of(Buf.of(keys), counts)).array(int[].class);
    Arrays.sort(mine);
    return mine;
  }
}
