package cohort.internal.comm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Runs {@link Ledger}s under a seeded scheduler. A step is a call, a delivery, the news of a death
 * at one rank, or a single send, so a rank can die halfway through telling its children. Each rank
 * hears of each death at a time of its own, before or after what the dead one left in flight. Each
 * closes its ledger after its last decision, and uses it no more once that is agreed.
 */
final class AgreementSimulation {
  private final int size;
  private final int rounds;
  private final Random random;
  private final Map<Integer, Integer> victimsByStep;
  private final String name;
  private final List<Rank> ranks = new ArrayList<>();
  private final List<Runnable> possible = new ArrayList<>();
  private final BitSet dead = new BitSet();
  int steps;
  int messages;
  int longestChain;

  AgreementSimulation(int size, int rounds, long seed, Map<Integer, Integer> victimsByStep) {
    this.size = size;
    this.rounds = rounds;
    this.victimsByStep = victimsByStep;
    random = new Random(seed);
    name = size + " ranks, seed " + seed + ", victims by step " + victimsByStep;
  }

  AgreementSimulation run() {
    for (int rank = 0; rank < size; rank++) {
      ranks.add(new Rank(rank));
      possible.add(ranks.get(rank)::call);
    }
    for (step(); !possible.isEmpty(); step()) {
      int chosen = random.nextInt(possible.size());
      Runnable event = possible.set(chosen, possible.getLast());
      possible.removeLast();
      event.run();
    }
    for (long round = 0; round < rounds && dead.cardinality() < size; round++) {
      check(round);
    }
    for (Rank rank : ranks) {
      assertThat(rank.closed || dead.get(rank.number)).as(name).isTrue();
    }
    return this;
  }

  int mostDecisionsKept() {
    return ranks.stream().mapToInt(rank -> rank.keptAtClosing).max().orElseThrow();
  }

  private void step() {
    Integer victim = victimsByStep.get(steps++);
    if (victim != null && !dead.get(victim)) {
      dead.set(victim);
      for (Rank rank : ranks) {
        possible.add(() -> rank.hearOfDeath(victim));
      }
    }
  }

  private void check(long round) {
    Ballot first = ranks.get(dead.nextClearBit(0)).decisions.get(round);
    assertThat(first).as(name).isNotNull();
    for (Rank rank : ranks) {
      boolean counted = (first.flags() & rank.bit()) == 0;
      boolean listed = first.dead().get(rank.number);
      boolean right =
          dead.get(rank.number)
              ? counted || listed
              : counted && !listed && first.equals(rank.decisions.get(round));
      assertThat(right).as("rank %d in round %d of %s", rank.number, round, name).isTrue();
      if (!dead.get(rank.number)) {
        assertThat(first.withDead(rank.knownAtCall.get(round))).as(name).isEqualTo(first);
      }
    }
  }

  private final class Rank {
    final int number;
    final Ledger ledger;
    final Map<Long, Ballot> decisions = new TreeMap<>();
    final Map<Long, BitSet> knownAtCall = new HashMap<>();
    private final BitSet known = new BitSet();
    private final Map<Integer, ArrayDeque<long[]>> inbound = new HashMap<>();
    private long calls;
    private int chain;
    boolean closed;
    int keptAtClosing;

    Rank(int number) {
      this.number = number;
      ledger = new Ledger(2, number, size, this::send);
    }

    long bit() {
      return 1L << number % Long.SIZE;
    }

    /** With an even number of ranks, the odd ones start each agreement before the last is over. */
    void call() {
      if (dead.get(number) || calls == rounds) {
        return;
      }
      boolean blocks = size % 2 == 1 || number % 2 == 0;
      knownAtCall.put(calls++, (BitSet) known.clone());
      if (!blocks) {
        possible.add(this::call);
      }
      ledger.propose(
          ~bit(),
          false,
          new BitSet(),
          (round, decision) -> {
            assertThat(decisions.put(round, decision)).as(name).isNull();
            if (decisions.size() == rounds) {
              possible.add(this::close);
            } else if (blocks) {
              possible.add(this::call);
            }
          });
    }

    private void close() {
      if (!dead.get(number)) {
        keptAtClosing = ledger.decisionsKept();
        ledger.close((_, _) -> closed = true);
      }
    }

    void hearOfDeath(int victim) {
      if (!dead.get(number)) {
        known.set(victim);
        ledger.died(known);
      }
    }

    private void send(int to, long[] message) {
      step();
      if (!dead.get(number)) {
        messages += isClosing(message) ? 0 : 1;
        Rank target = ranks.get(to);
        int length = chain + 1;
        target.inbound.computeIfAbsent(number, _ -> new ArrayDeque<>()).add(message);
        possible.add(() -> target.deliver(number, length));
      }
    }

    private void deliver(int source, int length) {
      long[] message = inbound.get(source).remove();
      if (dead.get(source) && random.nextInt(4) == 0) {
        // A connection that breaks loses all that it still holds.
        inbound.put(source, new ArrayDeque<>(inbound.get(source).stream().map(_ -> LOST).toList()));
      } else if (!dead.get(number) && message.length > 0) {
        chain = isClosing(message) ? chain : Math.max(chain, length);
        longestChain = Math.max(longestChain, chain);
        if (!closed) {
          ledger.receive(message);
        } else if (Ledger.asksToClose(message)) {
          send(source, Ledger.consent(message));
        }
      }
    }
  }

  private boolean isClosing(long[] message) {
    return message[Ledger.NUMBER] >= rounds;
  }

  private static final long[] LOST = {};
}
