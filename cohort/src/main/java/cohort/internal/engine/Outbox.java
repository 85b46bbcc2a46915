package cohort.internal.engine;

import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** The sending half of the {@link Protocol}, towards one peer. */
final class Outbox {
  private final Peer peer;
  private final Endpoint endpoint;
  Link link;

  /** Envelopes, eager data and control frames that found the link full, in order. */
  private final ArrayDeque<Parcel> backlog = new ArrayDeque<>(0);

  /** Rendezvous data that the receiver has granted. The backlog goes first. */
  private final ArrayDeque<Parcel> streams = new ArrayDeque<>(0);

  /** Sends that are complete but for the receiver's reading of their own buffers. */
  private final ArrayDeque<Parcel> lent = new ArrayDeque<>(0);

  private int backlogged;
  private int streaming;
  private int lending;
  private long credit = Protocol.CREDIT_BYTES;

  Outbox(Peer peer, Endpoint endpoint, Link link) {
    this.peer = peer;
    this.endpoint = endpoint;
    this.link = link;
  }

  boolean isEmpty() {
    return (backlogged | streaming | lending) == 0;
  }

  /** The short way for a message of at most one word. If false, nothing has happened. */
  boolean trySendWord(long context, long envelope, long word, int bytes) {
    if (backlogged != 0
        || credit < Protocol.charge(bytes)
        || !link.offerWord(Protocol.MESSAGE, context, envelope, word, bytes)) {
      return false;
    }
    credit -= Protocol.charge(bytes);
    return true;
  }

  void send(Send send) {
    Parcel parcel = send.parcel;
    long bytes = parcel.data.bytes();
    boolean eager =
        (bytes <= Send.PROMPT_BYTES || isEagerThoughLong(send)) && spend(Protocol.charge(bytes));
    if (!eager || send.synchronous) {
      send.id = endpoint.sends.add(send);
      peer.expect(1);
    }
    parcel.setHeader(
        eager ? Protocol.MESSAGE : Protocol.ANNOUNCE,
        send.contextId,
        send.envelope,
        eager && bytes <= Link.WHOLE_BYTES ? 0 : bytes,
        send.id);
    parcel.position = 0;
    parcel.end = eager ? bytes : 0;
    parcel.mayLend = bytes > send.mostCopiedBytes;
    parcel.lentUntil = 0;
    send.wanted = 0;
    if (backlogged == 0 && push(parcel)) {
      finishIfDone(send);
    } else {
      enqueue(eager && send.owner != null ? unconfined(send) : parcel);
    }
  }

  private boolean isEagerThoughLong(Send send) {
    return send.data.bytes() <= Protocol.EAGER_BYTES
        && (peer.sibling == null || send.owner != null);
  }

  /** Sends a frame that has no payload. It is never refused. */
  void control(int kind, long a, long b, long c, long d) {
    Parcel parcel = endpoint.controlParcel;
    parcel.setHeader(kind, a, b, c, d);
    if ((backlogged != 0 || !link.offer(parcel)) && !peer.isDead) {
      parcel = new Parcel(null);
      parcel.setHeader(kind, a, b, c, d);
      enqueue(parcel);
    }
  }

  void cancel(Send send) {
    Parcel parcel = send.parcel;
    boolean unsent = parcel.kind == Protocol.MESSAGE || parcel.kind == Protocol.ANNOUNCE;
    if (parcel.queued && unsent) {
      backlog.removeLastOccurrence(parcel);
      backlogged--;
      parcel.queued = false;
      abandon(send);
      send.completeCancelled();
    } else if (send.id != 0 && send.wanted == 0) {
      control(Protocol.CANCEL, send.contextId, send.envelope, 0, send.id);
    }
  }

  /** Adds the sends of which the peer has not had all that it can have unasked. */
  void addBacklog(Set<Send> sends) {
    addSends(backlog, sends);
  }

  /** For a dead peer: forgets all, and returns the sends that were not complete. */
  Set<Send> takeAll() {
    Set<Send> sends = new LinkedHashSet<>();
    addSends(backlog, sends);
    addSends(streams, sends);
    addSends(lent, sends);
    for (Send send : endpoint.sends.all()) {
      if (send.context.peer(send.dest()) == peer) {
        forgetId(send);
        sends.add(send);
      }
    }
    for (Send send : sends) {
      send.parcel.queued = false;
    }
    backlog.clear();
    streams.clear();
    lent.clear();
    backlogged = 0;
    streaming = 0;
    lending = 0;
    return sends;
  }

  private static void addSends(ArrayDeque<Parcel> parcels, Set<Send> sends) {
    for (Parcel parcel : parcels) {
      if (parcel.send != null) {
        sends.add(parcel.send);
      }
    }
  }

  void onCredit(Frame frame) {
    credit += frame.a;
  }

  void onCancelled(Frame frame) {
    Send send = endpoint.sends.get((int) frame.a);
    forgetId(send);
    send.completeCancelled();
  }

  void onGrant(Frame frame) {
    Send send = endpoint.sends.get((int) frame.a);
    Parcel parcel = send.parcel;
    if (frame.c == 0) {
      if (send.loan != null) {
        send.loan.reclaim();
      }
      forgetId(send);
      finishIfDone(send);
      return;
    }
    if (parcel.kind == Protocol.BROKEN) {
      // This grant crossed the news. Unless it is the last, one of no bytes will follow.
      if (frame.d == frame.c) {
        forgetId(send);
        finishIfDone(send);
      }
      return;
    }
    send.wanted = frame.c;
    if (frame.d == frame.c) {
      forgetId(send);
    }
    parcel.setHeader(Protocol.DATA, frame.b, 0, 0, 0);
    parcel.end = frame.d;
    if (!parcel.queued) {
      parcel.queued = true;
      streams.addLast(parcel);
      streaming++;
      peer.activate();
    }
  }

  /** Sends what waits, as far as the link allows, and returns the work done. */
  int pump() {
    int work = 0;
    for (; lending > 0 && link.hasPassed(lent.getFirst().lentUntil); work++) {
      lending--;
      Objects.requireNonNull(lent.removeFirst().send).complete();
    }
    for (Parcel parcel; (parcel = backlog.peekFirst()) != null; work++) {
      long before = parcel.position;
      if (!push(parcel)) {
        return parcel.position != before ? work + 1 : work;
      }
      backlog.removeFirst();
      backlogged--;
      left(parcel);
    }
    for (int skipped = 0; skipped < streaming; ) {
      Parcel parcel = streams.getFirst();
      Send send = Objects.requireNonNull(parcel.send);
      if (!send.isOnOwnerThread()) {
        send.deferToOwner();
        streams.addLast(streams.removeFirst());
        skipped++;
        continue;
      }
      long before = parcel.position;
      if (!push(parcel)) {
        return parcel.position != before ? work + 1 : work;
      }
      streams.removeFirst();
      streaming--;
      left(parcel);
      work++;
    }
    return work;
  }

  private void left(Parcel parcel) {
    parcel.queued = false;
    if (parcel.send != null) {
      finishIfDone(parcel.send);
    }
  }

  private void finishIfDone(Send send) {
    if (send.id != 0 || send.parcel.queued) {
      return;
    }
    if (send.parcel.lentUntil == 0) {
      send.complete();
    } else {
      lent.addLast(send.parcel);
      awaitReader(lending++);
    }
  }

  /** Offers a parcel's frames until the link is full, and says whether all have gone. */
  private boolean push(Parcel parcel) {
    try {
      do {
        if (!link.offer(parcel)) {
          return false;
        }
        if (parcel.kind == Protocol.MESSAGE) {
          parcel.setHeader(Protocol.MORE, 0, 0, 0, 0);
        }
      } while (parcel.position < parcel.end);
      return true;
    } catch (IllegalStateException | WrongThreadException unreadable) {
      return giveUp(parcel, unreadable);
    }
  }

  /** Ends a send whose buffer cannot be read, so that a receive that has begun does not hang. */
  private boolean giveUp(Parcel parcel, RuntimeException cause) {
    Send send = parcel.send;
    if (send == null || parcel.end == parcel.position) {
      throw cause;
    }
    send.failUnreadable(cause);
    if (parcel.kind == Protocol.MESSAGE) {
      abandon(send);
      return !send.isOwed() || announceInstead(send);
    }
    parcel.setHeader(Protocol.BROKEN, parcel.a, 0, 0, 0);
    parcel.end = parcel.position;
    return link.offer(parcel);
  }

  /**
   * A rendezvous reaches its receive without touching the buffer, and then breaks on both sides.
   */
  private boolean announceInstead(Send send) {
    Parcel parcel = send.parcel;
    send.id = endpoint.sends.add(send);
    peer.expect(1);
    parcel.setHeader(Protocol.ANNOUNCE, send.contextId, send.envelope, send.data.bytes(), send.id);
    parcel.end = 0;
    return link.offer(parcel);
  }

  /** Undoes the start of a send of which the receiver has seen nothing. */
  private void abandon(Send send) {
    if (send.parcel.kind == Protocol.MESSAGE) {
      credit += Protocol.charge(send.data.bytes());
    }
    if (send.id != 0) {
      forgetId(send);
    }
  }

  private void forgetId(Send send) {
    endpoint.sends.remove(send.id);
    send.id = 0;
    peer.expect(-1);
  }

  private void enqueue(Parcel parcel) {
    parcel.queued = true;
    backlog.addLast(parcel);
    awaitReader(backlogged++);
  }

  private void awaitReader(int waitingAlready) {
    if (waitingAlready == 0) {
      // The caller may leave, and a thread that is asleep has not asked to be woken by a reader.
      endpoint.sleepers.wakeFirst();
    }
    peer.activate();
  }

  /** Any thread must be able to move the backlog, so what is left of confined data is copied. */
  private Parcel unconfined(Send send) {
    Parcel parcel = send.parcel;
    Parcel copy = new Parcel(null);
    try {
      Copies.pack(parcel.data, copy.data);
    } catch (IllegalStateException | WrongThreadException reportedWhenPushed) {
      return parcel;
    }
    copy.setHeader(parcel.kind, parcel.a, parcel.b, parcel.c, parcel.d);
    copy.position = parcel.position;
    copy.end = parcel.end;
    finishIfDone(send);
    return copy;
  }

  private boolean spend(long charge) {
    if (credit < charge) {
      // A sender that never waits has not seen the credit that came back.
      endpoint.progress.drain(peer);
      if (credit < charge) {
        return false;
      }
    }
    credit -= charge;
    return true;
  }
}
