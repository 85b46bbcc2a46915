package cohort.internal.engine;

import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.ProcessId;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The receiving half of the {@link Protocol}, from one peer. */
final class Inbox {
  private final Peer peer;
  private final Endpoint endpoint;

  /** Takes the rest of the eager message that is under way; null drops it. */
  private @Nullable Sink assembling;

  private long missing;
  private long creditOwed;

  Inbox(Peer peer, Endpoint endpoint) {
    this.peer = peer;
    this.endpoint = endpoint;
  }

  void deliver(Frame frame) {
    if (frame.kind == Protocol.MESSAGE) {
      endpoint.matcher.arrive(peer, frame);
    } else {
      deliverOther(frame);
    }
  }

  private void deliverOther(Frame frame) {
    switch (frame.kind) {
      case Protocol.MORE, Protocol.MORE + Link.CONTINUED, Protocol.MESSAGE + Link.CONTINUED ->
          more(frame);
      case Protocol.ANNOUNCE -> endpoint.matcher.arrive(peer, frame);
      case Protocol.GRANT -> peer.outbox.onGrant(frame);
      case Protocol.DATA, Protocol.DATA + Link.CONTINUED ->
          endpoint.receives.get((int) frame.a).take(frame);
      case Protocol.BROKEN -> broken((int) frame.a);
      case Protocol.CREDIT -> peer.outbox.onCredit(frame);
      case Protocol.CANCEL -> cancel(frame);
      case Protocol.CANCELLED -> peer.outbox.onCancelled(frame);
      case Protocol.SHARE -> endpoint.sends.get((int) frame.a).resumeSoon();
      case Protocol.COPIED -> endpoint.receives.get((int) frame.a).onCopied();
      case Protocol.KNOCK -> endpoint.knocks.deliver(frame.a, (int) frame.b, frame.c);
      case Protocol.REVOKE -> endpoint.faults().revocations.heard(frame.a, peer.id.process());
      case Protocol.DEAD ->
          endpoint.engine.deaths.toldByPeer(new ProcessId(frame.a, (int) frame.b));
      case Protocol.NOTICE -> endpoint.faults().notices.take(peer, frame);
      default ->
          throw new IllegalStateException("unknown frame " + frame.kind + " from " + peer.id);
    }
  }

  /** Where the payload of the frame that comes next will be stored, if that is certain. */
  @Nullable MemorySegment landing(Frame header) {
    Sink sink =
        switch (header.kind) {
          case Protocol.MORE, Protocol.MORE + Link.CONTINUED, Protocol.MESSAGE + Link.CONTINUED ->
              assembling;
          case Protocol.DATA, Protocol.DATA + Link.CONTINUED ->
              endpoint.receives.get((int) header.a);
          default -> null;
        };
    return sink instanceof Receive receive ? receive.landing(header.length) : null;
  }

  boolean isAssembling() {
    return missing != 0;
  }

  /** Gives a sink the first fragment of an eager message, and later the others. */
  void assemble(Sink sink, Frame first, long total) {
    if (first.length < total) {
      assembling = sink;
      missing = total - first.length;
      peer.activate();
    }
    sink.take(first);
  }

  /** For a dead peer: returns what was waiting for the rest of its message. */
  @Nullable Sink stopAssembling() {
    Sink sink = assembling;
    assembling = null;
    missing = 0;
    return sink;
  }

  void redirect(@Nullable Sink sink) {
    assembling = sink;
  }

  /** Notes that an eager message of this length is no longer held. */
  void repay(long bytes) {
    creditOwed += Protocol.charge(bytes);
    if (creditOwed >= Protocol.CREDIT_RETURN_BYTES) {
      peer.outbox.control(Protocol.CREDIT, creditOwed, 0, 0, 0);
      creditOwed = 0;
    }
  }

  private void more(Frame frame) {
    Sink sink = assembling;
    missing -= frame.length;
    if (missing == 0) {
      assembling = null;
    }
    if (sink != null) {
      sink.take(frame);
    }
  }

  private void broken(int receiveId) {
    Sink sink = receiveId != 0 ? endpoint.receives.get(receiveId) : assembling;
    if (receiveId == 0) {
      assembling = null;
      missing = 0;
    }
    if (sink != null) {
      sink.broken();
    }
  }

  private void cancel(Frame frame) {
    if (endpoint.matcher.revoke(peer, frame.a, frame.b, (int) frame.d)) {
      peer.outbox.control(Protocol.CANCELLED, frame.d, 0, 0, 0);
    }
  }
}
