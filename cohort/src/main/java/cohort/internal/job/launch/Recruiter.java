package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.launch.Recruits.Sponsor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * Starts the replacements that a job's processes ask for, and stands between the hosts' events and
 * the roster. It belongs to the supervisor's thread.
 */
final class Recruiter {
  private final JobPlan job;
  private final RemoteShell shell;
  private final Roster roster;
  private final Consumer<Message> events;
  private final Consumer<Message> toAll;
  private final List<Recruits> batches = new ArrayList<>();
  private int hostsStarted;

  /** The events of new hosts name processes by their numbers in the roster. */
  Recruiter(
      JobPlan job,
      RemoteShell shell,
      Roster roster,
      Consumer<Message> events,
      Consumer<Message> toAll) {
    this.job = job;
    this.shell = shell;
    this.roster = roster;
    this.events = events;
    this.toAll = toAll;
  }

  int hostsStarted() {
    return hostsStarted;
  }

  void sendToAll(Message message) {
    for (Recruits batch : batches) {
      batch.send(message);
    }
  }

  void accept(Message event) {
    if (!isForRecruits(event)) {
      roster.accept(event);
    }
    batches.forEach(Recruits::review);
    batches.removeIf(Recruits::hasEnded);
  }

  private boolean isForRecruits(Message event) {
    Kind kind = event.kind();
    if (kind == Kind.RECRUIT) {
      start(event);
      return true;
    }
    boolean ofProbation = kind == Kind.TETHER || kind == Kind.ENLIST || kind == Kind.DISMISS;
    for (Recruits batch : batches) {
      if (ofProbation && event.number() > 0) {
        batch.obey(event);
      } else if (batch.includes(event.rank()) && batch.accept(event)) {
        return true;
      }
    }
    return ofProbation;
  }

  private void start(Message request) {
    ByteBuffer payload = ByteBuffer.wrap(request.payload());
    long firstJob = payload.getLong();
    Order order;
    try {
      order = Order.decode(Arrays.copyOfRange(payload.array(), Long.BYTES, payload.limit()));
    } catch (IOException e) {
      throw new UncheckedIOException("a process's order is garbled", e);
    }
    JobPlan plan = asSeenFromHere(order.plan(), request.rank());
    int first = roster.size();
    Collection<Host> hosts =
        Host.allOf(plan, shell, order.parents(), event -> events.accept(renumbered(event, first)))
            .values();
    Sponsor sponsor = new Sponsor(request.rank(), request.number());
    batches.add(new Recruits(sponsor, firstJob, plan, hosts, roster, toAll));
    hostsStarted += hosts.size();
    hosts.forEach(Host::start);
  }

  /**
   * The order names hosts as its sponsor sees them, and lacks the variables that ranks are given.
   */
  private JobPlan asSeenFromHere(JobPlan asked, int sponsor) {
    List<JobPlan.Place> places = new ArrayList<>();
    for (JobPlan.Place place : asked.places()) {
      String host = place.host();
      places.add(
          new JobPlan.Place(
              host.equals(JobPlan.THIS_HOST) ? roster.hostOf(sponsor) : ThisHost.canonical(host),
              0));
    }

    return new JobPlan(
            asked.programs(), places, job.classPath(), job.universeSize(), -1, Binding.NONE)
        .inheriting(job.programs().getFirst().environment());
  }

  /** A host's own failure is put down to the first process, so that its batch can be found. */
  private static Message renumbered(Message event, int first) {
    if (event.kind() == Kind.DIED && event.rank() == Message.NOBODY) {
      return new Message(Kind.DIED, Message.NOBODY, first + event.number(), event.payload());
    }
    return new Message(
        event.kind(), first + Math.max(0, event.rank()), event.number(), event.payload());
  }
}
