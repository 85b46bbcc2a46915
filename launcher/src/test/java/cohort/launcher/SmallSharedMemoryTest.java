package cohort.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A container's usual {@code /dev/shm}, where touching a page too many would be a SIGBUS. */
class SmallSharedMemoryTest {
  private static final int RANKS = 16;
  private static final List<String> WITH_64_MB =
      List.of(
          "unshare",
          "-m",
          "sh",
          "-ec",
          "mount -t tmpfs -o size=64m none /dev/shm; \"$@\"; ls -A /dev/shm",
          "-");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sixteenRanksFitAndLeaveNoFile(boolean nativeCalls) throws Exception {
    Run.skipUnless(
        Run.isInstalled("unshare") && Run.of(WITH_64_MB, "true").status() == 0,
        "needs unshare and root, to mount a /dev/shm of its own");
    List<String> java = List.of("java", "-Dcohort.native=" + nativeCalls, "-cp", Run.TEST_CLASSES);
    Run.Result result =
        Run.of(WITH_64_MB, Run.MPIRUN, "-np", RANKS, java, AllPairs.class.getName());
    assertThat(result.lines())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, RANKS).mapToObj(rank -> rank + " got 0 wrong").toList());
  }

  /** Every pair is busy at once, with enough in flight to use all the rings and chunks allowed. */
  static final class AllPairs {
    static void main() {
      Mpi.run(
          world -> {
            long wrong = 0;
            for (int ints : new int[] {1, 2_000, 100_000, 300_000}) {
              wrong += exchange(world, ints);
            }
            System.out.println(world.rank() + " got " + wrong + " wrong");
          });
    }

    private static long exchange(Comm world, int ints) {
      int[] out = new int[ints];
      Arrays.setAll(out, i -> RANKS * i + world.rank());
      int[][] in = new int[RANKS][ints];
      List<Request> requests = new ArrayList<>();
      for (int peer = 0; peer < RANKS; peer++) {
        requests.add(world.irecv(Buf.of(in[peer]), peer, 0));
        requests.add(world.isend(Buf.of(out), peer, 0));
      }
      Request.awaitAll(requests);
      long wrong = 0;
      for (int peer = 0; peer < RANKS; peer++) {
        for (int i = 0; i < ints; i++) {
          wrong += in[peer][i] == RANKS * i + peer ? 0 : 1;
        }
      }
      return wrong;
    }
  }
}
