package cohort.internal.job.launch;

import cohort.internal.job.Job;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows each process from its start to its exit, completes their collective calls, and judges
 * whether the job can go on. It has no thread and no clock.
 */
final class Roster {
  /** How long a suspect's exit status is waited for. */
  static final int SUSPECT_MILLIS = 700;

  private static final int BY_SIGNAL = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(1, "HUP", 2, "INT", 6, "ABRT", 9, "KILL", 11, "SEGV", 13, "PIPE", 15, "TERM");

  private final JobPlan plan;
  private final Consumer<Message> toAll;
  private final Cards cards;

  /** By process: the job's ranks, and then the replacements. */
  private final List<String> hosts = new ArrayList<>();

  /** The first process of the job, and of each batch of replacements. */
  private final BitSet firsts = BitSet.valueOf(new long[] {1});

  private final BitSet joined = new BitSet();

  private final BitSet finishing = new BitSet();
  private final BitSet exited = new BitSet();
  private final Casualties casualties = new Casualties();

  /** After an abort: those that have neither answered nor exited. */
  private final BitSet silent = new BitSet();

  private Outcome outcome = Outcome.SUCCESS;
  private boolean broken;

  /** The process whose connection closed too early, while its exit status is still to come. */
  private int suspect = Message.NOBODY;

  Roster(JobPlan plan, Consumer<Message> toAll) {
    this.plan = plan;
    this.toAll = toAll;
    cards = new Cards(plan.size());
    for (JobPlan.Place place : plan.places()) {
      hosts.add(place.host());
    }
  }

  /** Follows some replacements too, and returns the number of the first. */
  int add(JobPlan replacements) {
    int first = size();
    for (JobPlan.Place place : replacements.places()) {
      hosts.add(place.host());
    }
    // One that exits without joining is a death, and no fault of the job's.
    joined.set(first, size());
    firsts.set(first);
    casualties.unlisted.set(first, size());
    return first;
  }

  /** From now on, these replacements count in the job's outcome. */
  void enlist(int first, int count) {
    casualties.unlisted.clear(first, first + count);
  }

  int size() {
    return hosts.size();
  }

  String hostOf(int process) {
    return hosts.get(process);
  }

  boolean hasExited(int process) {
    return exited.get(process);
  }

  @Nullable Outcome deathOf(int process) {
    return casualties.deathOf(process);
  }

  /** The deaths so far, for a process that is new. */
  List<Message> obituaries() {
    return casualties.dead.stream().mapToObj(this::obituary).toList();
  }

  private Message obituary(int process) {
    return Message.of(Kind.DIED, firsts.previousSetBit(process), process);
  }

  /** Whether every process has exited or must be ended. */
  boolean isOver() {
    return silent.isEmpty() && (broken || isEveryone(exited, casualties.unreachable));
  }

  boolean hasSuspect() {
    return suspect != Message.NOBODY || !silent.isEmpty();
  }

  /** The first failure, if there was one. */
  Outcome outcome() {
    return casualties.outcome(outcome, size());
  }

  /** Gives up waiting for the suspect's exit status, as a wrapper script may run on. */
  void blameSuspect() {
    if (silent.isEmpty()) {
      fail(suspect, 1, "ended without finalizing");
    }
    silent.stream().forEach(rank -> declareDead(rank, "was silent after the abort"));
    silent.clear();
  }

  void accept(Message event) {
    int rank = event.rank();
    if (rank != Message.NOBODY && silent.get(rank)) {
      hearFromSilent(event);
      return;
    }
    // A peer can notice a death, and abort, before the dead process's status is known.
    if (broken || (hasSuspect() && (rank != suspect || event.kind() != Kind.EXITED))) {
      return;
    }
    if (plan.toleratesDeaths() && acceptDeath(event)) {
      return;
    }
    switch (event.kind()) {
      case JOIN -> {
        joined.set(rank);
        checkNobodyWaitsInVain();
      }
      case CARDS -> {
        cards.add(rank, event.payload(), toAll);
        checkStartIsPossible();
      }
      case FINISH -> {
        finishing.set(rank);
        releaseIfFinalized();
      }
      case LEFT -> suspect = isFinalized() ? Message.NOBODY : rank;
      case EXITED -> exit(rank, event.number());
      case ABORT -> abort(rank, event.number(), event.text().stripTrailing());
      case DIED -> fail(event.number(), 1, "cannot be reached: " + event.text());
      case FAILED -> fail(rank, event.number(), event.text());
      default -> throw new IllegalArgumentException("a host sent " + event.kind());
    }
  }

  /** Processes hear of a kill before the launcher does, so it asks who is dead to name them all. */
  private void abort(int rank, int status, String reason) {
    fail(rank, status, Job.ABORTED + reason);
    if (plan.toleratesDeaths()) {
      silent.or(joined);
      silent.andNot(exited);
      silent.andNot(casualties.unlisted);
      silent.clear(rank);
      toAll.accept(Message.of(Kind.PULSE, Message.NOBODY, 0));
    }
  }

  private void hearFromSilent(Message event) {
    Kind kind = event.kind();
    if (kind == Kind.LEFT || kind == Kind.EXITED) {
      acceptDeath(event);
    }
    if (kind == Kind.PULSE || kind == Kind.EXITED) {
      silent.clear(event.rank());
    }
  }

  private boolean isFinalized() {
    return isEveryone(finishing, casualties.dead);
  }

  private boolean isEveryone(BitSet some, BitSet others) {
    BitSet all = (BitSet) some.clone();
    all.or(others);
    return all.cardinality() == size();
  }

  private void releaseIfFinalized() {
    if (isFinalized()) {
      toAll.accept(Message.of(Kind.FINISH, Message.NOBODY, 0));
    }
  }

  /** In a job that outlives its processes: says whether it has dealt with the event. */
  private boolean acceptDeath(Message event) {
    int rank = event.rank();
    if (event.kind() == Kind.EXITED && joined.get(rank)) {
      exitOfOne(rank, event.number());
    } else if (rank != Message.NOBODY && casualties.dead.get(rank)) {
      // The dead have no say, least of all on who else is dead.
      return true;
    } else if (event.kind() == Kind.LEFT) {
      declareDead(rank, "ended without finalizing");
    } else if (event.kind() == Kind.DIED) {
      if (!isFinalized() || rank == Message.NOBODY) {
        casualties.unreachable.set(event.number());
      }
      declareDead(event.number(), "was given up: " + event.text());
    } else {
      return false;
    }
    return true;
  }

  private void exitOfOne(int rank, int status) {
    exited.set(rank);
    if (isFinalized() && !casualties.dead.get(rank)) {
      if (status != 0) {
        casualties.failedAfterFinalizing(rank, outcomeOf(rank, status, describe(status, "")));
      }
    } else if (!casualties.unreachable.get(rank) || status > BY_SIGNAL) {
      String how = describe(status, " without finalizing");
      declareDead(rank, how);
      casualties.died(rank, outcomeOf(rank, Math.max(status, 1), how));
    }
  }

  private void declareDead(int rank, String how) {
    if (!casualties.dead.get(rank) && !isFinalized()) {
      casualties.died(rank, outcomeOf(rank, 1, how));
      toAll.accept(obituary(rank));
      checkStartIsPossible();
      releaseIfFinalized();
    }
  }

  private void checkStartIsPossible() {
    if (cards.areAwaited() && !casualties.dead.isEmpty()) {
      fail(Message.NOBODY, 1, "the job cannot start without all its processes");
    }
  }

  private Outcome outcomeOf(int rank, int status, String what) {
    return new Outcome(status, rank == Message.NOBODY ? what : name(rank) + " " + what);
  }

  private void exit(int rank, int status) {
    exited.set(rank);
    if (isFinalized()) {
      if (status != 0) {
        record(rank, status, describe(status, ""));
      }
    } else if (joined.get(rank)) {
      fail(rank, status == 0 ? 1 : status, describe(status, " without finalizing"));
    } else if (status != 0) {
      fail(rank, status, describe(status, ""));
    } else {
      checkNobodyWaitsInVain();
    }
  }

  private void checkNobodyWaitsInVain() {
    BitSet absent = (BitSet) exited.clone();
    absent.andNot(joined);
    if (!joined.isEmpty() && !absent.isEmpty()) {
      String waiter = "rank " + joined.nextSetBit(0);
      fail(absent.nextSetBit(0), 1, "exited without joining the job, but " + waiter + " needs it");
    }
  }

  private static String describe(int status, String circumstance) {
    String signal = SIGNALS.get(status - BY_SIGNAL);
    return signal == null
        ? "exited with status " + status + circumstance
        : "was killed by signal " + (status - BY_SIGNAL) + " (SIG" + signal + ")";
  }

  private void fail(int rank, int status, String what) {
    record(rank, status, what);
    broken = true;
  }

  private void record(int rank, int status, String what) {
    if (outcome.reason().isEmpty()) {
      outcome = outcomeOf(rank, status, what);
    }
  }

  private String name(int rank) {
    String host = hostOf(rank);
    String who = rank < plan.size() ? "rank " + rank : "replacement " + rank;
    return who + (host.equals(JobPlan.THIS_HOST) ? "" : " on " + host);
  }
}
