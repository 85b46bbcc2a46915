package cohort.internal.collective;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Plays schedules through on paper, in the strictest world: a send is complete only once its
 * receive is posted.
 */
final class Rehearsal {
  /** More than the window and the widest tree, and no power of two. */
  static final int RANKS = 150;

  static final int RANKS_PER_HOST = 50;

  private static final Map<List<Object>, Schedule[]> SCHEDULES = new HashMap<>();

  private record Transfer(int from, int to, int serial) {}

  private final Map<Transfer, Long> sent = new HashMap<>();
  private final Map<Transfer, Long> posted = new HashMap<>();

  private Rehearsal() {}

  static synchronized Schedule[] schedules(Selection family, Algorithm algorithm) {
    if (SCHEDULES.isEmpty()) {
      SCHEDULES.putAll(writeAll());
    }
    return SCHEDULES.get(List.of(family, algorithm));
  }

  private static Map<List<Object>, Schedule[]> writeAll() {
    Map<List<Object>, Schedule[]> all = new ConcurrentHashMap<>();
    Jobs.onHosts(
        "abc",
        RANKS_PER_HOST,
        Settings.ofThisJvm(),
        world -> {
          for (Selection family : Selection.values()) {
            for (Algorithm algorithm : family.algorithms()) {
              all.computeIfAbsent(List.of(family, algorithm), _ -> new Schedule[RANKS])[
                      world.rank()] =
                  Jobs.schedule(Jobs.call(world, family, 300), Jobs.forcing(family, algorithm));
            }
          }
        });
    return all;
  }

  /** Also checks that each send has a receive of its size. */
  static List<Integer> stuckRanks(Schedule[] schedules) {
    Rehearsal rehearsal = new Rehearsal();
    List<Player> players =
        IntStream.range(0, RANKS)
            .mapToObj(rank -> rehearsal.new Player(rank, schedules[rank].steps))
            .toList();
    while (players.stream().mapToInt(Player::play).sum() > 0) {}
    List<Integer> stuck =
        players.stream()
            .filter(player -> player.next < player.steps.length)
            .map(player -> player.rank)
            .toList();
    assertThat(!stuck.isEmpty() || rehearsal.sent.equals(rehearsal.posted))
        .as("sends match receives")
        .isTrue();
    return stuck;
  }

  private final class Player {
    final int rank;
    final Step[] steps;
    final int[] sentTo = new int[RANKS];
    final int[] postedFor = new int[RANKS];
    final Map<Integer, Transfer> sends = new HashMap<>();
    final Map<Integer, Transfer> receives = new HashMap<>();
    int next;

    Player(int rank, Step[] steps) {
      this.rank = rank;
      this.steps = steps;
    }

    int play() {
      int first = next;
      while (next < steps.length && take(steps[next])) {
        next++;
      }
      return next - first;
    }

    private boolean take(Step step) {
      return switch (step) {
        case Step.Send send -> {
          sends.put(send.slot(), new Transfer(rank, send.peer(), sentTo[send.peer()]++));
          yield sent.put(sends.get(send.slot()), send.data().bytes()) == null;
        }
        case Step.Receive receive -> {
          receives.put(
              receive.slot(), new Transfer(receive.peer(), rank, postedFor[receive.peer()]++));
          yield posted.put(receives.get(receive.slot()), receive.data().bytes()) == null;
        }
        case Step.AwaitSend await -> posted.containsKey(sends.get(await.slot()));
        case Step.AwaitReceive await -> sent.containsKey(receives.get(await.receive().slot()));
        default -> true;
      };
    }
  }
}
