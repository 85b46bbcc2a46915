package cohort.internal.engine;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.transport.ProcessId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one endpoint knows of deaths and revocations, and the operations that fail by them. Until
 * the first of either, {@link Endpoint#faultCount} is 0 and no message comes here. Guarded by the
 * endpoint's lock.
 *
 * <p>Once a collective has failed by a death, the endpoint sends nothing more for collectives with
 * that rank. So no other rank takes its messages for a success, and each fails in turn when it
 * hears of the death.
 */
public final class Faults {
  public final Notices notices;
  public final Revocations revocations;

  private final Endpoint endpoint;

  /** Numbered in the order in which this endpoint learnt of them. */
  private final Map<ProcessId, Integer> deaths = new HashMap<>();

  /** The spaces whose messages no receive will ever take. */
  private final Set<Long> closed = new HashSet<>();

  /** How many of the deaths have ended the collectives that were under way. */
  private int pastGrace;

  private boolean reviewDue;

  Faults(Endpoint endpoint) {
    this.endpoint = endpoint;
    notices = new Notices(endpoint);
    revocations = new Revocations(endpoint);
  }

  /** The death's number, or -1. */
  int deathOf(ProcessId process) {
    return deaths.getOrDefault(process, -1);
  }

  boolean isPastGrace(int death) {
    return death < pastGrace;
  }

  /** Whether a context is among those that were freed lately. */
  public boolean wasFreed(long context) {
    return endpoint.matcher.wasFreed(context);
  }

  boolean isClosed(long space) {
    return closed.contains(space);
  }

  /** Takes in what the process has sent, and cuts it off. Not from within a delivery or a send. */
  public void bury(ProcessId process) {
    if (deaths.containsKey(process) || process.equals(endpoint.engine.process)) {
      return;
    }
    endpoint.progress.pollPorts();
    List<Peer> peers = endpoint.progress.peersIn(process);
    for (Peer peer : peers) {
      peer.drainToTheEnd();
    }
    deaths.put(process, deaths.size());
    changed();
    for (Peer peer : peers) {
      cutOff(peer);
    }
    revocations.relayForTheDead();
    notices.tellOfDeath();
  }

  private void cutOff(Peer peer) {
    peer.cutOff();
    for (Send send : peer.outbox.takeAll()) {
      send.abort(involving(send, send.contextId, send.dest()));
    }
    if (peer.inbox.stopAssembling() instanceof Receive receive) {
      receive.abortTransfer(involving(receive, receive.contextId, receive.source));
    }
    for (Receive receive : endpoint.receives.all()) {
      if (receive.peer == peer) {
        receive.abortTransfer(involving(receive, receive.contextId, receive.source));
      }
    }
  }

  /** Makes the deaths so far end the collectives that are under way. */
  void endGrace() {
    if (pastGrace < deaths.size()) {
      pastGrace = deaths.size();
      changed();
    }
  }

  void close(long space) {
    if (closed.add(space)) {
      changed();
    }
  }

  /** For a space that no rank uses any more. */
  void forget(long space) {
    closed.remove(space);
  }

  /** Operations that start see a change at once, and those that wait see it at the next poll. */
  void changed() {
    endpoint.faultCount++;
    if (!reviewDue) {
      reviewDue = true;
      endpoint.progress.later(this::review);
    }
  }

  private void review() {
    reviewDue = false;
    judgePosted();
    for (Send send : endpoint.progress.unansweredSends()) {
      Failure why = send.context.obstacle(send.contextId);
      // One that cannot read its buffer has failed already, but may still wait to be matched.
      Failure earlier = send.failure();
      boolean waits = earlier == null || earlier.errorClass() == ErrorClass.BUFFER;
      if (why != null && !send.isDone() && waits) {
        // One that has been matched runs to its end, so that both sides let go of their buffers.
        send.fail(why);
        send.tryCancel();
      }
    }
    endpoint.matcher.dropHopeless();
    endpoint.sleepers.wakeAll();
  }

  /** Ends a send that is starting if it cannot succeed, and says whether it has. */
  boolean refuses(Send send) {
    Failure why = send.context.obstacle(send.contextId);
    if (why == null && send.context.peer(send.dest()).isDead) {
      why = involving(send, send.contextId, send.dest());
    }
    if (why != null) {
      send.abort(why);
    }
    return why != null;
  }

  /** Starts a receive or a probe. What the dead have sent whole can still be received. */
  void post(Matchable operation) {
    Failure why = operation.context.obstacle(operation.contextId);
    if (why != null) {
      operation.abort(why);
    } else {
      endpoint.matcher.post(operation);
      judge(operation);
    }
  }

  void judgePosted() {
    for (Matchable posted : endpoint.matcher.allPosted()) {
      judge(posted);
    }
  }

  /** Ends or stalls a posted operation if it may be waiting in vain. */
  private void judge(Matchable operation) {
    if (!operation.isPosted) {
      return;
    }
    Failure why = whyInVain(operation);
    if (why == null) {
      operation.stall = null;
    } else if (operation.canStayPending() && why.errorClass() == ErrorClass.PROC_FAILED) {
      operation.stall = new Failure(ErrorClass.PROC_FAILED_PENDING, why.detail(), null);
    } else {
      endpoint.matcher.withdraw(operation);
      operation.abort(why);
    }
  }

  /** Why an operation that has found no message should not wait for one, or null. */
  @Nullable Failure whyInVain(Matchable operation) {
    Context context = operation.context;
    Failure why = context.obstacle(operation.contextId);
    if (why != null) {
      return why;
    }
    int source = Protocol.source(operation.wanted);
    if (source == Comm.ANY_SOURCE) {
      return context.standing().unacknowledged();
    }
    return context.peer(source).isDead ? involving(operation, operation.contextId, source) : null;
  }

  /** The failure of an operation whose peer is dead. */
  Failure involving(Operation operation, long space, int rank) {
    if (operation.context.isCollective(space)) {
      endGrace();
    }
    return Failure.ofDeath(rank, "");
  }
}
