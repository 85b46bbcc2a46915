package cohort.internal.spawn;

import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A process's bonds, and the claims on them. Its monitor is taken under endpoints' locks, so
 * nothing here takes one of those or waits.
 */
final class Bonds implements Claim.Source {
  /** Oldest first. */
  private final List<Bond> all = new ArrayList<>();

  /** One context's claim, on a bond for each process of another job that it has a member in. */
  final class Hold implements Claim {
    private final List<Bond> held;

    private Hold(List<Bond> held) {
      this.held = held;
      for (Bond bond : held) {
        bond.claims++;
      }
    }

    /** A bond between just these ranks that nothing else claims here, if there is one. */
    @Nullable Bond soleAmong(Members ranks) {
      synchronized (Bonds.this) {
        for (Bond bond : held) {
          if (bond.claims == 1 && bond.isAmong(ranks)) {
            return bond;
          }
        }
        return null;
      }
    }

    @Override
    public void release() {
      synchronized (Bonds.this) {
        for (Bond bond : held) {
          if (--bond.claims == 0) {
            part(bond);
          }
        }
      }
    }
  }

  synchronized Claim add(Bond bond) {
    all.add(bond);
    return new Hold(List.of(bond));
  }

  synchronized void remove(Bond bond) {
    all.remove(bond);
  }

  @Override
  public synchronized @Nullable Claim claimFor(Context context) {
    if (all.isEmpty()) {
      return null;
    }
    List<Bond> needed = new ArrayList<>();
    for (Members members : List.of(context.targets, context.members)) {
      for (EndpointId member : members.asList()) {
        Bond bond = bondTo(member.process(), context.endpoint);
        if (bond != null && !needed.contains(bond)) {
          needed.add(bond);
        }
      }
    }
    return needed.isEmpty() ? null : new Hold(needed);
  }

  /** Those of a bond's guests with which no other connection has business. */
  synchronized Set<ProcessId> guestsOfNoOther(Bond bond) {
    Set<ProcessId> guests = new HashSet<>(bond.guests);
    for (Bond other : all) {
      if (!other.parting && other.side.endpoint.equals(bond.side.endpoint)) {
        guests.removeAll(other.guests);
      }
    }
    return guests;
  }

  synchronized void partAll() {
    for (Bond bond : all) {
      bond.hurry();
      part(bond);
    }
  }

  void awaitAll() {
    for (Bond bond : snapshot()) {
      // A failure to part has raised the tether's alarm.
      bond.parted.exceptionally(_ -> false).join();
    }
  }

  void cutAll() {
    for (Bond bond : snapshot()) {
      bond.cut();
    }
  }

  private synchronized List<Bond> snapshot() {
    return List.copyOf(all);
  }

  /** The newest, so that old ones can end; and the endpoint's own, if it has one. */
  private @Nullable Bond bondTo(ProcessId process, Endpoint endpoint) {
    Bond anothers = null;
    for (int i = all.size() - 1; i >= 0; i--) {
      Bond bond = all.get(i);
      if (!bond.parting && bond.guests.contains(process)) {
        if (bond.side.endpoint.equals(endpoint)) {
          return bond;
        }
        anothers = anothers == null ? bond : anothers;
      }
    }
    return anothers;
  }

  private static void part(Bond bond) {
    if (!bond.parting) {
      bond.parting = true;
      bond.startParting();
    }
  }
}
