package cohort.internal.comm;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Comm;
import cohort.Mpi;
import cohort.internal.engine.Context;
import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Agree, shrink and validateAll are each one agreement, whose decision names the dead. */
class AgreementTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7, 8})
  void survivorsDecideAlikeWhoeverDiesAtAnyStep(int size) {
    for (long seed = 0; seed < 4; seed++) {
      int steps = new AgreementSimulation(size, 2, seed, Map.of()).run().steps;
      for (int step = 0; step < steps; step++) {
        for (int victim = 0; victim < size; victim++) {
          new AgreementSimulation(size, 2, seed, Map.of(step, victim)).run();
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 6, 7})
  void survivorsDecideAlikeWhenTheRootAndItsSuccessorDieAtAnyTwoSteps(int size) {
    for (long seed = 0; seed < 3; seed++) {
      for (int first = 0; first < 6 * size; first++) {
        for (int second = 0; second < 9 * size; second++) {
          if (first != second) {
            new AgreementSimulation(size, 1, seed, Map.of(first, 0, second, 1)).run();
          }
        }
      }
    }
  }

  @Test
  void survivorsDecideAlikeThroughManyDeaths() {
    for (long seed = 0; seed < Long.getLong("agreement.seeds", 4000); seed++) {
      Random random = new Random(~seed);
      int size = 2 + random.nextInt(15);
      Map<Integer, Integer> victims = new HashMap<>();
      int step = random.nextInt(12 * size);
      for (int i = 0, deaths = random.nextInt(size); i < deaths; i++) {
        step += 1 + random.nextInt(2 * size);
        victims.put(step, seed % 2 == 0 ? i : random.nextInt(size));
      }
      new AgreementSimulation(size, 3, seed, victims).run();
    }
  }

  @Test
  void takesLogarithmicTimeAndTwoMessagesARank() {
    AgreementSimulation healthy = new AgreementSimulation(1023, 1, 1, Map.of()).run();
    assertThat(healthy.messages).isEqualTo(2 * 1022);
    assertThat(healthy.longestChain).isEqualTo(2 * 9);
    assertThat(new AgreementSimulation(1023, 1, 1, Map.of(2000, 0)).run().longestChain)
        .isLessThanOrEqualTo(4 * 9);
  }

  @Test
  void forgetsDecisionsThatNobodyCanAskFor() {
    assertThat(new AgreementSimulation(5, 100, 1, Map.of()).run().mostDecisionsKept()).isEqualTo(1);
  }

  @Mortal.Test
  void aLedgerEndsOnceAllSurvivorsHaveFreedItsCommunicator(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          for (int round = 0; round < 20; round++) {
            try (Comm copy = world.dup()) {
              copy.revoke();
              copy.shrink().free();
              if (round == 10) {
                Mortal.kill(copy, 0);
              }
            }
          }
          while (ledgersKept(((CommHandle) world).context()) > 0) {
            LockSupport.parkNanos(1_000_000);
          }
        });
  }

  /** A new root can hear a decision from several orphans, long after it freed the communicator. */
  @Test
  void aDecisionThatComesAfterItsLedgerIsNotKept() {
    List<long[]> votes = new ArrayList<>();
    new Ledger(2, 1, 2, (_, message) -> votes.add(message)).close((_, _) -> {});
    Mpi.runThreads(
        1,
        world -> {
          Context context = ((CommHandle) world).context();
          context.endpoint.lock();
          try {
            Ledgers.of(context).read(context.endpoint.id, Ledger.consent(votes.getFirst()));
          } finally {
            context.endpoint.unlock();
          }
          assertThat(ledgersKept(context)).isZero();
        });
  }

  private static int ledgersKept(Context context) {
    context.endpoint.lock();
    try {
      return Ledgers.of(context).contextsKept();
    } finally {
      context.endpoint.unlock();
    }
  }

  @Test
  void aDeathIsAcknowledgedOnlyIfAllHaveAcknowledgedIt() {
    BitSet two = BitSet.valueOf(new long[] {1 << 2});
    Ballot knowing = new Ballot(6, false, 3, two, two);
    Ballot merged = knowing.merge(new Ballot(3, true, 1, new BitSet(), new BitSet()));
    assertThat(knowing.merge(knowing).firstUnacknowledged()).isEqualTo(-1);
    assertThat(merged.firstUnacknowledged()).isEqualTo(2);
    assertThat(merged).isEqualTo(new Ballot(2, true, 1, two, new BitSet()));
    assertThat(Ballot.decode(knowing.encode(3), 3)).isEqualTo(knowing);
  }
}
