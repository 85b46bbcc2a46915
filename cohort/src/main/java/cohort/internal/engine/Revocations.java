package cohort.internal.engine;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The revoked contexts, as one endpoint knows them. A revoker tells every rank itself. It may die
 * halfway, so a rank whose calls have met the revocation tells them all again if it does. Guarded
 * by the endpoint's lock.
 */
public final class Revocations {
  private final Endpoint endpoint;

  /** Who answers for telling everyone, by context id. The context may not have been made yet. */
  private final Map<Long, ProcessId> heralds = new HashMap<>();

  /** Whom to tell if the herald dies. */
  private final Map<Long, Members> duties = new HashMap<>();

  Revocations(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  public void revoke(Context context) {
    Standing standing = context.standing();
    if (!standing.isRevoked()) {
      heard(context.id, endpoint.engine.process);
      tell(standing.everyone, context.id);
    }
  }

  /** For a revocation that every survivor learns of by an agreement. */
  public void settle(Context context) {
    heard(context.id, endpoint.engine.process);
    heralds.put(context.id, endpoint.engine.process);
    duties.remove(context.id);
  }

  void heard(long id, ProcessId herald) {
    if (heralds.putIfAbsent(id, herald) == null) {
      for (long space : spacesOf(id)) {
        endpoint.faults().close(space);
      }
    }
  }

  /** For a context that every survivor has freed. */
  public void forget(long id) {
    heralds.remove(id);
    duties.remove(id);
    for (long space : spacesOf(id)) {
      endpoint.faults().forget(space);
    }
  }

  private static long[] spacesOf(long id) {
    return new long[] {id, id | Context.COLLECTIVE, id ^ Context.OBJECTS};
  }

  /** Whether the context is revoked. If so the caller is going to act on it. */
  boolean observe(Context context, Members everyone) {
    ProcessId herald = heralds.get(context.id);
    if (herald == null) {
      return false;
    }
    endpoint.faults().close(context.collectiveId);
    if (!herald.equals(endpoint.engine.process)) {
      duties.put(context.id, everyone);
      endpoint.progress.later(this::relayForTheDead);
    }
    return true;
  }

  void relayForTheDead() {
    for (Long id : List.copyOf(duties.keySet())) {
      ProcessId herald = heralds.get(id);
      if (herald != null && endpoint.faults().deathOf(herald) >= 0) {
        heralds.put(id, endpoint.engine.process);
        tell(Objects.requireNonNull(duties.remove(id)), id);
      }
    }
  }

  private void tell(Members everyone, long id) {
    for (EndpointId member : everyone.asList()) {
      if (!member.equals(endpoint.id) && endpoint.engine.directory.knows(member.process())) {
        endpoint.peer(member).outbox.control(Protocol.REVOKE, id, 0, 0, 0);
      }
    }
  }
}
