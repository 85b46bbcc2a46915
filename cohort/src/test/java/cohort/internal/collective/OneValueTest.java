package cohort.internal.collective;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Op;
import cohort.Request;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A {@link WordRun} must be interchangeable with a {@link Run}, rank by rank. */
class OneValueTest {
  static Stream<Algorithm> algorithms() {
    return Selection.ALLREDUCE.algorithms().stream();
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void ranksOnEitherPathGetTheSameBits(Algorithm algorithm) {
    Mpi.Program program =
        world -> {
          Random random = new Random(world.rank());
          for (int round = 0; round < 20; round++) {
            double mine = random.nextGaussian() * Math.pow(10, random.nextInt(12));
            double expected = generalSum(world, mine);
            double sum =
                random.nextBoolean() ? world.allreduce(mine, Op.SUM) : generalSum(world, mine);
            assertThat(sum).isEqualTo(expected);
            int[] least = {-world.rank()};
            world.allreduce(Buf.of(least), Op.MIN);
            assertThat(least).containsExactly(1 - world.size());
          }
        };
    runForcing(Selection.ALLREDUCE, algorithm, program);
  }

  static Stream<Algorithm> scans() {
    return Selection.SCAN.algorithms().stream();
  }

  @ParameterizedTest
  @MethodSource("scans")
  void ranksOnEitherPathGetTheSamePrefixes(Algorithm algorithm) {
    Mpi.Program program =
        world -> {
          Random random = new Random(world.rank());
          for (int round = 0; round < 20; round++) {
            long[] mine = {1L << world.rank()};
            long[] upToMine = {-1};
            long[] belowMine = {-1};
            if (random.nextBoolean()) {
              world.scan(Buf.of(mine), Buf.of(upToMine), Op.SUM);
              world.exscan(Buf.of(mine), Buf.of(belowMine), Op.SUM);
            } else {
              world.iscan(Buf.of(mine), Buf.of(upToMine), Op.SUM).await();
              world.iexscan(Buf.of(mine), Buf.of(belowMine), Op.SUM).await();
            }
            assertThat(upToMine).containsExactly(2 * mine[0] - 1);
            assertThat(belowMine).containsExactly(world.rank() == 0 ? -1 : mine[0] - 1);
          }
        };
    runForcing(Selection.SCAN, algorithm, program);
  }

  @Test
  void itWorksWhenUnreceivedMessagesHaveUsedUpAllCredit() {
    Mpi.runThreads(
        2,
        world -> {
          List<Request> sends = new ArrayList<>();
          for (int i = 0; i < 200_000; i++) {
            sends.add(world.isend(Buf.EMPTY, 1 - world.rank(), 0));
          }
          assertThat(world.allreduce(1L, Op.SUM)).isEqualTo(2);
          for (int i = 0; i < sends.size(); i++) {
            world.recv(Buf.EMPTY, 1 - world.rank(), 0);
          }
          Request.awaitAll(sends);
        });
  }

  @Test
  void countsThatDifferFailEveryRankAndLeaveTheCommunicatorUsable() {
    Mpi.runThreads(
        3,
        world -> {
          Buf values = Buf.of(new long[world.rank() == 1 ? 2 : 1]);
          assertThatThrownBy(() -> world.allreduce(values, Op.SUM))
              .isInstanceOf(MpiException.class);
          assertFails(ErrorClass.OP, () -> world.allreduce(1.0, Op.BAND), "allreduce", "BAND");
          assertThat(world.allreduce(1L, Op.SUM)).isEqualTo(3);
        });
  }

  private static void runForcing(Selection selection, Algorithm algorithm, Mpi.Program program) {
    Settings settings = Jobs.forcing(selection, algorithm);
    Jobs.onHosts("abaab", 1, settings, program);
    Jobs.onHosts("aabbb", 1, settings, program);
    for (int ranks : new int[] {1, 2, 3, 8, 13}) {
      ThreadRanks.run(ranks, settings, program);
    }
  }

  private static double generalSum(Comm world, double value) {
    double[] sum = {value};
    world.iallreduce(Buf.of(sum), Op.SUM).await();
    return sum[0];
  }
}
