package cohort.internal.comm;

import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.engine.Notices;
import cohort.internal.engine.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins one endpoint's {@link Ledger}s to its engine. A ledger outlives its communicator, since a
 * slower rank may still ask for the last decision. Guarded by the endpoint's lock.
 */
final class Ledgers implements Notices.Reader {
  private final Notices notices;
  private final Map<Long, Ledger> byContext = new HashMap<>();

  /** The ledgers that may have an agreement under way. */
  private final Map<Ledger, Standing> inUse = new HashMap<>();

  /** What came before a context's first agreement here. */
  private final Map<Long, List<long[]>> early = new HashMap<>();

  private Ledgers(Notices notices) {
    this.notices = notices;
  }

  static void propose(Context context, long flags, Ledger.Caller caller) {
    Notices notices = context.endpoint.faults().notices;
    if (notices.reader() instanceof Ledgers known) {
      known.start(context, flags, caller);
    } else {
      Ledgers first = new Ledgers(notices);
      notices.setReader(first);
      first.start(context, flags, caller);
    }
  }

  private void start(Context context, long flags, Ledger.Caller caller) {
    Standing standing = context.standing();
    Ledger ledger = byContext.get(context.id);
    if (ledger == null) {
      Members everyone = standing.everyone;
      ledger =
          new Ledger(
              context.id,
              standing.membersStart + context.rank,
              everyone.size(),
              (rank, message) -> notices.send(everyone.get(rank), message));
      byContext.put(context.id, ledger);
      for (long[] message : early.getOrDefault(context.id, List.of())) {
        ledger.receive(message);
      }
      early.remove(context.id);
    }
    inUse.put(ledger, standing);
    ledger.died(standing.dead());
    ledger.propose(flags, standing.isRevoked(), standing.acknowledged(), caller);
    dropIfIdle(ledger);
  }

  @Override
  public void read(long[] notice) {
    Ledger ledger = byContext.get(notice[Ledger.CONTEXT]);
    if (ledger != null) {
      ledger.receive(notice);
      dropIfIdle(ledger);
    } else {
      early.computeIfAbsent(notice[Ledger.CONTEXT], _ -> new ArrayList<>()).add(notice);
    }
  }

  @Override
  public void someoneDied() {
    for (Map.Entry<Ledger, Standing> entry : Map.copyOf(inUse).entrySet()) {
      entry.getKey().died(entry.getValue().dead());
      dropIfIdle(entry.getKey());
    }
  }

  private void dropIfIdle(Ledger ledger) {
    if (!ledger.hasOpen()) {
      inUse.remove(ledger);
    }
  }
}
