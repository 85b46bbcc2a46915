package cohort.internal.spawn;

import cohort.internal.engine.Context;
import cohort.internal.engine.Deaths;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Carries the news of deaths over one {@link Bond}, since a launcher tells only its own job. The
 * other job stands or falls as a whole, and with this side's leader, which holds the tether.
 *
 * @param isToParents whether the other side has spawned this one, and so outlives it
 */
record Obituaries(
    Context side, int leader, Members remote, Set<ProcessId> guests, boolean isToParents)
    implements Consumer<ProcessId> {
  @Override
  public void accept(ProcessId dead) {
    if (!isToParents && dead.equals(side.members.get(leader).process())) {
      guests.forEach(deaths()::declare);
    } else if (!guests.contains(dead)) {
      tell(remote, dead);
    }
  }

  /** For the leader, which alone hears of it. */
  void otherJobHasEnded() {
    for (ProcessId guest : guests) {
      deaths().declare(guest);
      tell(side.members, guest);
    }
  }

  private void tell(Members ranks, ProcessId dead) {
    for (EndpointId rank : ranks.asList()) {
      deaths().tell(side.endpoint, rank, dead);
    }
  }

  private Deaths deaths() {
    return side.endpoint.engine.deaths;
  }
}
