import static org.assertj.core.api.Assertions.assertThat;

import cohort.Mpi;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ResilientHeatTest {
  private static final int RANKS = 5;
  private static final int SIDE = 40;
  private static final int STEPS = 220;

  /** The step before which each victim dies. Ranks 1 and 2 together lose a band's checkpoint. */
  static List<Map<Integer, Integer>> deaths() {
    return List.of(Map.of(), Map.of(0, 70, 3, 160), Map.of(1, 120, 2, 120), Map.of(4, 0, 0, 219));
  }

  @ParameterizedTest
  @MethodSource("deaths")
  void givesTheSameAnswerWhoeverDies(Map<Integer, Integer> deaths) {
    List<double[]> plates = new CopyOnWriteArrayList<>();
    Mpi.runThreads(1, world -> plates.add(Heat.simulate(world, SIDE, STEPS)));
    ThreadRanks.run(
        Collections.nCopies(RANKS, Settings.ofThisJvm().with(Setting.FAULT_TOLERANCE, "ulfm")),
        1,
        world -> {
          int fatal = deaths.getOrDefault(world.rank(), -1);
          plates.add(
              new ResilientHeat(world, SIDE)
                  .simulate(
                      STEPS,
                      step -> {
                        if (step == fatal) {
                          throw new ThreadRanks.Crash();
                        }
                      }));
        });
    assertThat(plates).hasSize(1 + RANKS - deaths.size()).containsOnly(plates.getFirst());
  }
}
