package cohort.internal.tools;

import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Inquest;
import cohort.internal.job.Standing;
import cohort.internal.tools.Letter.Answer;
import cohort.internal.tools.Letter.Question;
import cohort.internal.tools.Letter.Verdict;
import cohort.internal.tools.Numbering.Party;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One process's part in finding a hang without an {@link Inquest}, by letters over the job's own
 * links. A process that has waited for long starts a {@link Poll}, and the others answer once they
 * are still. One that polls too answers only those that come before it, so just one poll can end.
 * The background thread's own.
 */
final class Canvass {
  /** Parents come first, so that the report is theirs. */
  private static final Comparator<Party> PRECEDENCE =
      Comparator.comparing(Party::spawned).thenComparingLong(Party::job);

  /** For at least so long, a letter may cause further frames, as for a new connection. */
  private static final long ECHO_NANOS = 200_000_000;

  private record Asked(List<ProcessId> way, Question question, long heard) {}

  private final Engine engine;
  private final Lookout lookout;
  private final Stillness stillness;
  private final Party party;
  private final Mailbox mailbox;
  private final long echoNanos;
  private final Map<ProcessId, Asked> unanswered = new HashMap<>();
  private @Nullable Poll poll;
  private boolean polling;
  private long quietFrom = System.nanoTime();

  Canvass(Engine engine, Lookout lookout, Stillness stillness, long periodNanos) {
    this.engine = engine;
    this.lookout = lookout;
    this.stillness = stillness;
    party = lookout.ownNumbering().parties().getFirst();
    mailbox = new Mailbox(engine.endpoints().getFirst(), Mailbox.CANVASS);
    echoNanos = Math.max(ECHO_NANOS, 2 * periodNanos);
  }

  /** Says whether letters may account for the frames that have come of late. */
  boolean collectMail() {
    try {
      for (Optional<byte[]> next = mailbox.take(); next.isPresent(); next = mailbox.take()) {
        quietFrom = System.nanoTime() + echoNanos;
        pass(Letter.decode(next.get()));
      }
    } catch (IOException | ClassNotFoundException | MpiException lost) {
      // Its writer has died, or the job has ended. Neither is for the hang report to tell.
    }
    return hasEchoes();
  }

  private boolean hasEchoes() {
    return System.nanoTime() - quietFrom < 0;
  }

  /** Whether looks should follow each other at once, since letters are going round. */
  boolean isUrgent() {
    return stillness.hasLasted(0)
        && (hasEchoes() || unanswered.values().stream().anyMatch(this::deservesAnswer));
  }

  /** After each look; told whether this process has waits that no inquest will hear of. */
  void proceed(boolean polls) {
    polling = polls;
    for (Asked asked : List.copyOf(unanswered.values())) {
      if (deservesAnswer(asked) && stillness.canAnswer(asked.heard)) {
        unanswered.remove(asked.way.getLast());
        Standing standing = lookout.standing(Standing.UNASKED, asked.question.numbering());
        pass(
            new Letter(
                asked.way, new Answer(party, standing, lookout.guests(), engine.deaths.all())));
      }
    }
    if (polls && stillness.hasLasted(0)) {
      if (poll == null) {
        poll = new Poll(engine, party, this::pass);
      }
      poll.proceed(stillness.spell());
    }
  }

  private boolean deservesAnswer(Asked asked) {
    int order = PRECEDENCE.compare(asked.question.asker(), party);
    return !polling
        || order < 0
        || (order == 0 && asked.way.getLast().rank() <= engine.process.rank());
  }

  /** Reads a letter, or sends it on its way. */
  private void pass(Letter letter) {
    List<ProcessId> route = letter.route();
    int next = route.indexOf(engine.process) + 1;
    if (next < route.size()) {
      post(route.get(next), letter);
      return;
    }
    switch (letter.body()) {
      case Question question ->
          unanswered.put(
              route.getFirst(),
              new Asked(List.copyOf(route.reversed()), question, stillness.now()));
      case Answer answer -> {
        if (poll != null) {
          poll.hear(route.getFirst(), answer);
        }
      }
      case Verdict verdict -> lookout.failUnbufferedSends(verdict.report());
    }
  }

  private void post(ProcessId to, Letter letter) {
    if (to.job() == party.job() || lookout.guests().contains(to)) {
      quietFrom = System.nanoTime() + echoNanos;
      try {
        mailbox.post(new EndpointId(to, 0), letter.encode());
      } catch (IOException | UncheckedIOException | MpiException gone) {
        // As above.
      }
    }
  }
}
