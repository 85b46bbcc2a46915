package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Secrets;
import cohort.internal.job.Ticket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * One batch of replacements: a job of its own, whose deaths and end the launcher's {@link Roster}
 * follows with all others. See {@link cohort.internal.job.Recruitment} for its probation. It
 * belongs to the supervisor's thread.
 */
final class Recruits {
  /** Who has asked for them, and which of that process's requests it was. */
  record Sponsor(int process, int serial) {}

  private final Sponsor sponsor;

  /** The number of its first process in the roster. */
  private final int first;

  private final JobPlan plan;
  private final Collection<Host> hosts;
  private final Roster roster;
  private final Consumer<Message> toAll;
  private final Cards cards;

  /** What the processes get once all have come, starting with their place. */
  private final List<Message> held = new ArrayList<>();

  private int waiting;
  private boolean onProbation = true;
  private boolean ended;

  Recruits(
      Sponsor sponsor,
      long firstJob,
      JobPlan plan,
      Collection<Host> hosts,
      Roster roster,
      Consumer<Message> toAll) {
    this.toAll = toAll;
    this.sponsor = sponsor;
    this.plan = plan;
    this.hosts = hosts;
    this.roster = roster;
    cards = new Cards(plan.size());
    first = roster.add(plan);
    Ticket ticket = new Ticket(0, 0, plan.size(), 0, plan.universeSize(), Secrets.create());
    held.add(Message.of(Kind.RECRUIT, Message.NOBODY, first, Long.toString(firstJob)));
    held.add(Message.of(Kind.PLACE, Message.NOBODY, 1, ticket.encode()));
    held.addAll(roster.obituaries());
  }

  boolean includes(int process) {
    return process >= first && process < first + plan.size();
  }

  boolean hasEnded() {
    return ended;
  }

  void send(Message message) {
    if (waiting < plan.size() && message.kind() != Kind.END) {
      held.add(message);
      return;
    }
    for (Host host : hosts) {
      host.send(message);
    }
  }

  /** Takes what one of the processes or their hosts has said, and says whether that is all. */
  boolean accept(Message event) {
    switch (event.kind()) {
      case PLACE -> {
        if (++waiting == plan.size()) {
          held.forEach(this::send);
          held.clear();
        }
      }
      case CARDS -> cards.add(event.rank() - first, event.payload(), this::send);
      case TETHER -> tellSponsor(Kind.TETHER, event.payload());
      case ENLIST -> enlist();
      case FAILED -> giveUp(event.text());

      case FINISH -> {
        dismiss("it finalized without calling joinAsReplacement");
        return false;
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Takes what some sponsor has said, if it concerns these processes. */
  void obey(Message order) {
    if (order.rank() == sponsor.process && order.number() == sponsor.serial) {
      switch (order.kind()) {
        case ENLIST -> enlist();
        case DISMISS -> dismiss("the repair has failed");
        default -> send(new Message(Kind.TETHER, Message.NOBODY, 0, order.payload()));
      }
    }
  }

  private void enlist() {
    if (onProbation) {
      onProbation = false;
      roster.enlist(first, plan.size());
    }
  }

  private void dismiss(String reason) {
    if (onProbation) {
      giveUp(reason);
    }
  }

  /** Acts on what the roster has learnt. */
  void review() {
    if (roster.deathOf(sponsor.process) != null) {
      dismiss("the process that asked for it has died");
    }
    boolean allExited = true;
    for (int process = first; includes(process); process++) {
      Outcome death = roster.deathOf(process);
      if (death != null) {
        dismiss(death.reason());
      }
      allExited &= roster.hasExited(process);
    }
    if (allExited) {
      end(Host.SPARE_CHILDREN);
    }
  }

  private void giveUp(String reason) {
    onProbation = false;
    tellSponsor(Kind.DISMISS, reason.getBytes(UTF_8));
    end(0);
    for (int process = first; includes(process); process++) {
      roster.accept(Message.of(Kind.DIED, Message.NOBODY, process, reason));
    }
  }

  private void tellSponsor(Kind kind, byte[] payload) {
    toAll.accept(new Message(kind, sponsor.process, sponsor.serial, payload));
  }

  private void end(int graceMillis) {
    if (!ended) {
      ended = true;
      send(Message.of(Kind.END, Message.NOBODY, graceMillis));
    }
  }
}
