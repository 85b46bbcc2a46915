package cohort.internal.tools;

import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Judge;
import cohort.internal.job.Standing;
import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import cohort.internal.tools.Letter.Answer;
import cohort.internal.tools.Letter.Question;
import cohort.internal.tools.Letter.Verdict;
import cohort.internal.tools.Numbering.Party;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Asks, in rounds, every process that could set this one moving: its job, their guests, those
 * guests' jobs, and so on. If two rounds find all in the same spells, they were still together. A
 * round starts with one question and widens as answers come, so a healthy job hears few.
 */
final class Poll implements Judge.Bailiff {
  private static final int WIDENING = 8;

  private final Engine engine;
  private final ProcessId self;
  private final Party party;
  private final Consumer<Letter> post;
  private final Judge judge = new Judge(this);

  /** The processes that this round has learnt of. */
  private final Map<ProcessId, List<ProcessId>> routes = new HashMap<>();

  private final Set<ProcessId> dead = new HashSet<>();
  private final Set<ProcessId> awaited = new HashSet<>();
  private final Map<ProcessId, Answer> answers = new HashMap<>();
  private Map<ProcessId, Long> earlierSpells = Map.of();
  private Numbering numbering;
  private long ownSpell = Standing.MOVING;
  private boolean decided;

  Poll(Engine engine, Party party, Consumer<Letter> post) {
    this.engine = engine;
    this.party = party;
    this.post = post;
    self = engine.process;
    numbering = new Numbering(List.of(party));
  }

  /** Takes the next step, for a process that has been still for long in the given spell. */
  void proceed(long spell) {
    dead.addAll(engine.deaths.all());
    if (spell != ownSpell) {
      ownSpell = spell;
      decided = false;
      startRound(Map.of());
    }
    List<ProcessId> missing = missing();
    if (missing.isEmpty() && !decided) {
      endRound();
      missing = missing();
    }
    // A question that is still open is not repeated, so they never pile up.
    for (ProcessId process : missing.subList(0, Math.min(missing.size(), width()))) {
      if (!decided && awaited.add(process)) {
        post.accept(new Letter(routeTo(process), new Question(party, numbering)));
      }
    }
  }

  private int width() {
    return earlierSpells.isEmpty() ? Math.max(2, WIDENING * (answers.size() - 1)) : routes.size();
  }

  void hear(ProcessId process, Answer answer) {
    awaited.remove(process);
    List<ProcessId> route = routes.get(process);
    if (route != null) {
      answers.put(process, answer);
      dead.addAll(answer.dead());
      learn(route, answer.party().members());
      learn(route, answer.guests());
    }
  }

  private void learn(List<ProcessId> route, Iterable<ProcessId> processes) {
    for (ProcessId process : processes) {
      routes.computeIfAbsent(
          process, _ -> Stream.concat(route.stream(), Stream.of(process)).toList());
    }
  }

  private List<ProcessId> routeTo(ProcessId process) {
    return Objects.requireNonNull(routes.get(process));
  }

  /** This process, and then the nearest below it, which may well be polling too. */
  private List<ProcessId> missing() {
    return routes.keySet().stream()
        .filter(process -> !answers.containsKey(process) && !dead.contains(process))
        .sorted(
            Comparator.comparing((ProcessId process) -> process.job() != self.job())
                .thenComparingInt(
                    process -> Math.floorMod(self.rank() - process.rank(), party.processes())))
        .toList();
  }

  private void startRound(Map<ProcessId, Long> spells) {
    earlierSpells = spells;
    answers.clear();
    routes.clear();
    routes.put(self, List.of(self));
    learn(List.of(self), party.members());
  }

  private void endRound() {
    answers.keySet().removeAll(dead);
    Map<ProcessId, Long> spells = new HashMap<>();
    answers.forEach((process, answer) -> spells.put(process, answer.standing().spell()));
    if (spells.equals(earlierSpells)) {
      decided = judge.rule(standings(), numbering.legend());
    }
    numbering =
        new Numbering(
            answers.values().stream()
                .map(Answer::party)
                .distinct()
                .sorted(
                    Comparator.comparing(Party::spawned)
                        .thenComparing(other -> !other.equals(party))
                        .thenComparingLong(Party::job))
                .toList());
    startRound(spells);
  }

  private List<Standing> standings() {
    List<Standing> standings = new ArrayList<>();
    answers.values().forEach(answer -> standings.add(answer.standing()));
    List<Entry> obituaries =
        dead.stream()
            .map(process -> numbering.rankOf(new EndpointId(process, 0)))
            .filter(rank -> rank != Standing.NO_RANK)
            .map(rank -> new Entry(rank, State.DEAD, "dead"))
            .toList();
    standings.add(new Standing(self.rank(), Standing.UNASKED, ownSpell, true, obituaries));
    return standings;
  }

  @Override
  public void report(String text) {
    System.err.println("cohort: " + text);
  }

  @Override
  public void end(String text) {
    try {
      engine.aborter.abort(1, text);
    } catch (MpiException endedWithinThisJvm) {
      // The thread that started the job throws it.
    }
  }

  @Override
  public void failUnbufferedSends(String report) {
    for (ProcessId process : answers.keySet()) {
      post.accept(new Letter(routeTo(process), new Verdict(report)));
    }
  }
}
