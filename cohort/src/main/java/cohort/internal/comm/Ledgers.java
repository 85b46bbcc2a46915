package cohort.internal.comm;

import cohort.internal.engine.Context;
import cohort.internal.engine.Faults;
import cohort.internal.engine.Members;
import cohort.internal.engine.Notices;
import cohort.internal.engine.Standing;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins one endpoint's {@link Ledger}s to its engine. A ledger outlives its communicator until all
 * survivors have freed theirs, since a slower rank may still ask for the last decision. Guarded by
 * the endpoint's lock.
 */
final class Ledgers implements Notices.Reader {
  private final Faults faults;
  private final Map<Long, Ledger> byContext = new HashMap<>();

  /** The ledgers that may have an agreement under way. */
  private final Map<Ledger, Standing> inUse = new HashMap<>();

  /** What came before a context's first agreement here. */
  private final Map<Long, List<long[]>> early = new HashMap<>();

  private Ledgers(Faults faults) {
    this.faults = faults;
  }

  static Ledgers of(Context context) {
    Faults faults = context.endpoint.faults();
    if (faults.notices.reader() instanceof Ledgers known) {
      return known;
    }
    Ledgers first = new Ledgers(faults);
    faults.notices.setReader(first);
    return first;
  }

  int contextsKept() {
    return byContext.size() + inUse.size() + early.size();
  }

  void propose(Context context, long flags, Ledger.Caller caller) {
    Standing standing = context.standing();
    Ledger ledger = byContext.get(context.id);
    if (ledger == null) {
      ledger = open(context);
    }
    wake(ledger, standing);
    ledger.propose(flags, standing.isRevoked(), standing.acknowledged(), caller);
    dropIfIdle(ledger);
  }

  private Ledger open(Context context) {
    Members everyone = context.standing().everyone;
    Ledger ledger =
        new Ledger(
            context.id,
            context.standing().membersStart + context.rank,
            everyone.size(),
            (rank, message) -> faults.notices.send(everyone.get(rank), message));
    byContext.put(context.id, ledger);
    for (long[] message : early.getOrDefault(context.id, List.of())) {
      ledger.receive(message);
    }
    early.remove(context.id);
    return ledger;
  }

  @Override
  public void freed(Context context) {
    Ledger ledger = byContext.get(context.id);
    if (ledger != null) {
      wake(ledger, context.standing());
      ledger.close(
          (_, _) -> {
            byContext.remove(context.id);
            faults.revocations.forget(context.id);
          });
      dropIfIdle(ledger);
    }
  }

  @Override
  public void read(EndpointId sender, long[] notice) {
    long context = notice[Ledger.CONTEXT];
    Ledger ledger = byContext.get(context);
    if (ledger != null) {
      ledger.receive(notice);
      dropIfIdle(ledger);
    } else if (Ledger.asksToClose(notice)) {
      faults.notices.send(sender, Ledger.consent(notice));
    } else if (!Ledger.isDecision(notice) && !faults.wasFreed(context)) {
      early.computeIfAbsent(context, _ -> new ArrayList<>()).add(notice);
    }
  }

  @Override
  public void someoneDied() {
    for (Map.Entry<Ledger, Standing> entry : Map.copyOf(inUse).entrySet()) {
      entry.getKey().died(entry.getValue().dead());
      dropIfIdle(entry.getKey());
    }
  }

  private void wake(Ledger ledger, Standing standing) {
    inUse.put(ledger, standing);
    ledger.died(standing.dead());
  }

  private void dropIfIdle(Ledger ledger) {
    if (!ledger.hasOpen()) {
      inUse.remove(ledger);
    }
  }
}
