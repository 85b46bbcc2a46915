package cohort.internal.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Mpi;
import cohort.Op;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AlgorithmsTest {
  @ParameterizedTest
  @MethodSource("cohort.internal.collective.Jobs#algorithms")
  void eachAlgorithmGivesTheSerialResult(Selection family, Algorithm algorithm) {
    Mpi.Program program =
        world -> {
          for (int count : new int[] {0, 1, 37, 300}) {
            new Exercise(world, count).run(family);
          }
        };
    Settings settings = Jobs.forcing(family, algorithm);
    if (algorithm == Algorithm.HOSTS) {
      Jobs.onHosts("abaab", 1, settings, program);
      Jobs.onHosts("abca", 2, settings, program);
      return;
    }
    for (int ranks : new int[] {1, 2, 3, 5, 8, 13}) {
      ThreadRanks.run(ranks, settings, program);
    }
  }

  @OnEveryLayout
  void theTableGivesTheSerialResultAtEverySize(Layout layout) {
    layout.run(
        3,
        world -> {
          for (int count : new int[] {2, 5000, 140_000}) {
            Arrays.stream(Selection.values()).forEach(new Exercise(world, count)::run);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "6, 64", "70, 1", "70, 128"})
  void theTableGivesTheSerialResultCrowdedOrNot(int ranks, int cores) {
    Layout.THREADS.run(
        ranks,
        settings -> settings.with(Setting.CORES, cores),
        world ->
            Arrays.stream(Selection.values())
                .forEach(new Exercise(world, ranks > 8 ? 1 : 9000)::run));
  }

  @ParameterizedTest
  @MethodSource("cohort.internal.collective.Jobs#algorithms")
  void noAlgorithmReliesOnBuffering(Selection family, Algorithm algorithm) {
    assertThat(Rehearsal.stuckRanks(Rehearsal.schedules(family, algorithm))).isEmpty();
  }

  @Test
  void aBarrierHoldsEveryoneUntilTheLastArrives() {
    for (Algorithm algorithm : Selection.BARRIER.algorithms()) {
      AtomicInteger arrived = new AtomicInteger();
      Jobs.onHosts(
          "aba",
          3,
          Jobs.forcing(Selection.BARRIER, algorithm),
          world -> {
            for (int late = 0; late < world.size(); late++) {
              Thread.sleep(late == world.rank() ? 3 : 0);
              arrived.incrementAndGet();
              world.barrier();
              assertThat(arrived.get()).isGreaterThanOrEqualTo((late + 1) * world.size());
            }
          });
    }
  }

  @Test
  void anAllreduceGivesTheSameBitsOnEveryRankAndInEveryRun() {
    // It claims to commute and does not quite, so the order of operands shows.
    Op lopsided = Op.ofDouble(true, (a, b) -> a + b * (1 + 1e-15));
    for (Algorithm algorithm : Selection.ALLREDUCE.algorithms()) {
      Map<Op, double[]> first = new ConcurrentHashMap<>();
      for (int run = 0; run < 2; run++) {
        Jobs.onHosts(
            "ab",
            3,
            Jobs.forcing(Selection.ALLREDUCE, algorithm),
            world -> {
              for (Op op : List.of(Op.SUM, lopsided)) {
                double[] sums =
                    IntStream.range(0, 500)
                        .mapToDouble(i -> Math.tan(i * 7 + world.rank()))
                        .toArray();
                world.allreduce(Buf.of(sums), op);
                assertThat(Arrays.equals(sums, first.computeIfAbsent(op, _ -> sums)))
                    .as("%s", algorithm)
                    .isTrue();
              }
            });
      }
    }
  }

  @Test
  void aBadSettingNamesTheChoices() {
    assertThatThrownBy(
            () ->
                Algorithms.of(
                    Settings.ofThisJvm()
                        .with(Setting.ALGORITHMS, "bcast=binomial, allreduce=rign")))
        .hasMessageContainingAll("cohort.algorithms", "rign", "allreduce", "ring", "doubling");
  }
}
