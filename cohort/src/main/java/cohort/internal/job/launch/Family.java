package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Secrets;
import cohort.internal.job.Ticket;
import java.util.ArrayList;
import java.util.List;

/**
 * Launches that have been united as one job. It belongs to the {@link Keeper}'s deciding thread.
 */
final class Family {
  private final Keeper keeper;
  private final List<Brood> broods;
  private final boolean attached;
  private final JobPlan plan;
  private final Roster roster;

  /** What the parent has said to children that do not listen yet. */
  private final List<Message> held = new ArrayList<>();

  /** Detached programs that never join are no job, and one's failure leaves the others alone. */
  private boolean isJob;

  private boolean placed;
  private boolean suspecting;
  private int goodbyes;

  Family(Keeper keeper, List<Brood> broods, boolean attached) {
    this.keeper = keeper;
    this.broods = broods;
    this.attached = attached;
    isJob = attached;
    List<JobPlan.Place> places = new ArrayList<>();
    for (Brood brood : broods) {
      places.addAll(brood.plan.places());
    }
    int universe = Math.max(places.size(), broods.getFirst().plan.universeSize());
    plan = new JobPlan(List.of(), places, "", universe, -1, Binding.NONE);
    roster = new Roster(plan, this::sendToAll);
  }

  void begin() {
    for (Brood brood : broods) {
      brood.join(this);
    }
    catchUp();
  }

  boolean isTied() {
    return attached && goodbyes < 2;
  }

  void fromParent(Message message) {
    countGoodbye(message);
    held.add(message);
    catchUp();
  }

  void end(Outcome outcome) {
    for (Brood brood : broods) {
      brood.end(outcome);
    }
  }

  /** Acts on all that has happened since the last call. */
  void catchUp() {
    for (Brood brood : broods) {
      isJob = isJob || brood.unheard.stream().anyMatch(event -> event.kind() == Kind.JOIN);
    }
    int first = 0;
    for (Brood brood : isJob ? broods : List.<Brood>of()) {
      for (Message event : brood.unheard) {
        hear(event, event.rank() == Message.NOBODY ? Message.NOBODY : first + event.rank());
      }
      brood.unheard.clear();
      first += brood.plan.size();
    }
    if (!placed && broods.stream().allMatch(Brood::isWaiting)) {
      place();
    }
    if (placed) {
      held.forEach(broods.getFirst()::send);
      held.clear();
    }
    judge();
  }

  private void hear(Message event, int rank) {
    if (event.kind() == Kind.TETHER) {
      countGoodbye(event);
      keeper.report(new Message(Kind.TETHER, broods.getFirst().id, 0, event.payload()));
    } else if (event.kind() == Kind.EXITED && attached && !placed && event.number() == 0) {
      roster.accept(Message.of(Kind.FAILED, rank, 1, "exited without joining its parent"));
    } else if (event.kind() != Kind.PLACE) {
      roster.accept(new Message(event.kind(), rank, event.number(), event.payload()));
    }
  }

  private void place() {
    placed = true;
    byte[] secret = Secrets.create();
    for (int app = 0, first = 0; app < broods.size(); first += broods.get(app++).plan.size()) {
      Ticket ticket = new Ticket(0, first, plan.size(), app, plan.universeSize(), secret);
      broods
          .get(app)
          .send(Message.of(Kind.PLACE, Message.NOBODY, attached ? 1 : 0, ticket.encode()));
    }
  }

  private void judge() {
    if (roster.isOver()) {
      end(roster.outcome());
    } else if (roster.hasSuspect() && !suspecting) {
      suspecting = true;
      Threads.start(
          "suspect",
          () -> {
            Thread.sleep(Roster.SUSPECT_MILLIS);
            keeper.post(this::blameSuspect);
          });
    }
  }

  private void blameSuspect() {
    roster.blameSuspect();
    judge();
  }

  private void countGoodbye(Message message) {
    goodbyes += message.payload().length == 0 ? 1 : 0;
  }

  private void sendToAll(Message message) {
    for (Brood brood : broods) {
      brood.send(message);
    }
  }
}
