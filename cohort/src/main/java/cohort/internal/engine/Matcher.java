package cohort.internal.engine;

import cohort.Comm;
import cohort.internal.transport.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs one endpoint's receives with its messages, in the order that the standard demands. */
final class Matcher {
  private static final long ANYTHING = Protocol.envelope(Comm.ANY_SOURCE, Comm.ANY_TAG);

  private final Endpoint endpoint;
  final PostedQueue posted = new PostedQueue();
  final UnexpectedQueue unexpected = new UnexpectedQueue();
  private final ArrivalPool pool = new ArrivalPool();

  private @Nullable Tombstones freed;

  /** The last collective that gave up on its remaining messages. No context is 0. */
  private long abandonedContext;

  private int abandonedTag;

  /** How many posted receives and probes take any source. */
  int anySourceCount;

  Matcher(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  List<Matchable> allPosted() {
    return posted.all();
  }

  boolean hasUnexpected() {
    return !unexpected.isEmpty();
  }

  /** Gives the operation the oldest message that it matches, or else queues it. */
  void post(Matchable operation) {
    if (!unexpected.isEmpty() && offerUnexpected(operation)) {
      return;
    }
    if (operation instanceof Receive receive
        && receive.peer != null
        && receive.peer.deliverDirectly(receive)) {
      return;
    }
    operation.isPosted = true;
    posted.add(operation);
    count(operation, 1);
  }

  /** Gives the operation the oldest message that it matches, and says whether there was one. */
  boolean offerUnexpected(Matchable operation) {
    Arrival arrival = unexpected.find(operation.contextId, operation.wanted);
    if (arrival == null) {
      return false;
    }
    if (operation.takesMessage()) {
      unexpected.remove(arrival);
    }
    operation.accept(arrival);
    return true;
  }

  void withdraw(Matchable operation) {
    posted.remove(operation);
    unposted(operation);
  }

  /** Finds a place for the message that a MESSAGE or an ANNOUNCE frame starts. */
  void arrive(Peer sender, Frame frame) {
    Matchable match = takePosted(frame);
    if (match instanceof Receive receive) {
      receive.acceptFrame(sender, frame);
    } else {
      keep(sender, frame, match);
    }
  }

  private void keep(Peer sender, Frame frame, @Nullable Matchable probe) {
    long total = Protocol.length(frame);
    boolean eager = frame.kind == Protocol.MESSAGE;
    Arrival arrival = pool.take(eager && !frame.isWord ? (int) total : 0);
    arrival.describe(sender, frame, total);
    if (eager) {
      sender.inbox.assemble(arrival, frame, total);
    }
    for (Matchable match = probe; match != null; match = takePosted(frame)) {
      match.accept(arrival);
      if (match.takesMessage()) {
        return;
      }
    }
    if (wasFreed(frame.a)
        || (frame.a == abandonedContext && Protocol.tag(frame.b) == abandonedTag)
        || (endpoint.faultCount != 0 && isHopeless(arrival))) {
      drop(arrival);
    } else {
      unexpected.add(arrival);
    }
  }

  /** Removes a message that its sender has cancelled, and says whether it was still unmatched. */
  boolean revoke(Peer sender, long context, long envelope, int sendId) {
    Arrival arrival = unexpected.findSent(context, envelope, sender, sendId);
    if (arrival == null) {
      return false;
    }
    unexpected.remove(arrival);
    release(arrival);
    return true;
  }

  /** Drops a freed context's unmatched messages, and those that come soon after. */
  void forget(long context) {
    if (freed == null) {
      freed = new Tombstones();
    }
    freed.add(context);
    dropAll(context, ANYTHING);
    dropAll(context | Context.COLLECTIVE, ANYTHING);
    dropAll(context ^ Context.OBJECTS, ANYTHING);
  }

  boolean wasFreed(long context) {
    return freed != null && freed.contains(context);
  }

  void dropHopeless() {
    for (Arrival arrival : unexpected.all()) {
      if (isHopeless(arrival)) {
        unexpected.remove(arrival);
        drop(arrival);
      }
    }
  }

  /** A living sender that waits for an answer is left to cancel its message, and so to fail. */
  private boolean isHopeless(Arrival arrival) {
    return arrival.isCutShort()
        || (arrival.sendId == 0 && endpoint.faults().isClosed(arrival.contextId));
  }

  /** Ends the use of a message that is in no queue. */
  void release(Arrival arrival) {
    if (arrival.eager) {
      arrival.sender().inbox.repay(arrival.total);
    }
    pool.give(arrival);
  }

  /** Drops the unmatched messages with a tag, now and until the next call. */
  void abandon(long context, int tag) {
    abandonedContext = context;
    abandonedTag = tag;
    dropAll(context, Protocol.envelope(Comm.ANY_SOURCE, tag));
  }

  private void dropAll(long context, long envelope) {
    for (Arrival arrival; (arrival = unexpected.find(context, envelope)) != null; ) {
      unexpected.remove(arrival);
      drop(arrival);
    }
  }

  private void drop(Arrival arrival) {
    Peer sender = arrival.sender();
    if (arrival.isPartial()) {
      sender.inbox.redirect(null);
    }
    if (arrival.sendId != 0) {
      sender.outbox.control(Protocol.GRANT, arrival.sendId, 0, 0, 0);
    }
    release(arrival);
  }

  private @Nullable Matchable takePosted(Frame frame) {
    Matchable match = posted.take(frame.a, frame.b);
    if (match != null) {
      unposted(match);
    }
    return match;
  }

  private void unposted(Matchable operation) {
    operation.isPosted = false;
    count(operation, -1);
  }

  private void count(Matchable operation, int change) {
    Peer source = operation.peer;
    if (source == null) {
      anySourceCount += change;
      if (operation.stall != null) {
        operation.stall = null;
      }
    } else {
      source.expect(change);
    }
  }
}
