package cohort.internal.collective;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.testing.Layout;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScaleTest {
  /** The most that any rank may send. */
  private record Cost(
      Selection family, Algorithm algorithm, int count, long messages, long bytes) {}

  private static List<Cost> costs(long p) {
    long log = Long.numberOfTrailingZeros(p);
    int whole = 8 * (int) p;
    long n = 8L * whole;
    return List.of(
        new Cost(Selection.BARRIER, Algorithm.DISSEMINATION, 0, log, 0),
        new Cost(Selection.BCAST, Algorithm.BINOMIAL, 1, log, 8 * log),
        new Cost(Selection.GATHER, Algorithm.BINOMIAL, 1, 1, 8 * p / 2),
        new Cost(Selection.SCATTER, Algorithm.BINOMIAL, 1, log, 8 * (p - 1)),
        new Cost(Selection.ALLGATHER, Algorithm.BRUCK, 1, 2 * log - 1, 8 * (p - 1)),
        new Cost(Selection.ALLTOALL, Algorithm.BRUCK, 1, log, 8 * p / 2 * log),
        new Cost(Selection.REDUCE, Algorithm.BINOMIAL, 1, 1, 8),
        new Cost(Selection.ALLREDUCE, Algorithm.DOUBLING, 1, log, 8 * log),
        new Cost(Selection.ALLREDUCE, Algorithm.HALVING, whole, 3 * log - 1, 2 * n * (p - 1) / p),
        new Cost(Selection.REDUCE_SCATTER, Algorithm.HALVING, 1, log, 8 * (p - 1)),
        new Cost(Selection.REDUCE_SCATTER, Algorithm.RING, 1, p - 1, 8 * (p - 1)),
        new Cost(Selection.SCAN, Algorithm.DOUBLING, 1, log, 8 * log));
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 1024})
  void messagesAndBytesFollowTheFormulas(int ranks) {
    List<Cost> costs = costs(ranks);
    long[][] messages = new long[costs.size()][ranks];
    long[][] bytes = new long[costs.size()][ranks];
    Layout.THREADS.run(
        ranks,
        world -> {
          Context context = Jobs.context(world);
          for (int i = 0; i < costs.size(); i++) {
            Cost cost = costs.get(i);
            Workshop workshop = new Workshop(Jobs.forcing(cost.family, cost.algorithm));
            context.endpoint.workshop = workshop;
            Jobs.call(world, cost.family, cost.count).start().await();
            messages[i][world.rank()] = workshop.messagesSent;
            bytes[i][world.rank()] = workshop.bytesSent;
          }
        });
    for (int i = 0; i < costs.size(); i++) {
      assertThat(Arrays.stream(messages[i]).max())
          .as("messages of %s", costs.get(i))
          .hasValue(costs.get(i).messages);
      assertThat(Arrays.stream(bytes[i]).max())
          .as("bytes of %s", costs.get(i))
          .hasValue(costs.get(i).bytes);
    }
  }

  @ParameterizedTest
  @EnumSource(Selection.class)
  void oneRankOfEachHostUsesTheNetwork(Selection family) {
    Schedule[] schedules = Rehearsal.schedules(family, Algorithm.HOSTS);
    int crossings = 0;
    for (int rank = 0; rank < schedules.length; rank++) {
      for (Step step : schedules[rank].steps) {
        if (step instanceof Step.Send send
            && send.peer() / Rehearsal.RANKS_PER_HOST != rank / Rehearsal.RANKS_PER_HOST) {
          assertThat(List.of(rank, send.peer())).isSubsetOf(0, 50, 100);
          crossings++;
        }
      }
    }
    assertThat(crossings)
        .isBetween(2, family == Selection.BCAST || family == Selection.REDUCE ? 2 : 8);
  }

  @Test
  void theTablePicksTwoLevelsAndCountsOtherProcessesAsACrowd() {
    Jobs.onHosts(
        "abab",
        1,
        Settings.ofThisJvm().with(Setting.CORES, 1),
        world -> {
          for (Selection family : Selection.values()) {
            if (family != Selection.SCAN) {
              assertThat(Jobs.schedule(Jobs.call(world, family, 4), Settings.ofThisJvm()).steps)
                  .isEqualTo(
                      Jobs.schedule(
                              Jobs.call(world, family, 4), Jobs.forcing(family, Algorithm.HOSTS))
                          .steps);
            }
          }
          Context context = Jobs.context(world);
          Members onePerHost = new Members(context.members.asList().subList(0, 2));
          assertThat(Placement.of(onePerHost, context.endpoint.engine.directory).crowded).isTrue();
        });
  }
}
