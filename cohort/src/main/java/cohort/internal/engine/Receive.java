package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.internal.data.Span;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Receives one message into {@link #data}. Reusable once complete. */
public final class Receive extends Matchable implements Sink {
  /** How far ahead of its owner a sender may run when only one thread can touch the buffer. */
  private static final long CONFINED_WINDOW = 4 << 20;

  public final Span data = new Span();

  /** If set, what arrives is reduced into {@link #data}, straight out of the transport. */
  public @Nullable Combiner combiner;

  /** Set by a matched probe, in place of an envelope to match. */
  @Nullable Arrival claimed;

  /** The bytes that the sender will send, and of those, how many have come and are stored. */
  private long expected;

  private long arrived;
  private long stored;

  /** For a rendezvous: both sides' ids, and the bytes that the sender has been allowed. */
  private int sendId;

  private int id;
  private long granted;

  /** Fragments that came on a thread that may not touch the buffer. */
  private @Nullable ArrayDeque<byte[]> stash;

  /** Set while the data comes straight from the sender's buffer, and when all of it has. */
  private @Nullable Loan loan;

  private boolean copied;

  public Receive(Context context, String call) {
    super(context, call);
  }

  @Override
  protected void begin() {
    confineIfNeeded(data);
    Arrival arrival = claimed;
    if (arrival == null) {
      super.begin();
    } else {
      claimed = null;
      accept(arrival);
    }
  }

  /**
   * Receives from a real rank without starting this operation, if the message is here in one frame
   * and fills the buffer. A blocking call waits a moment for it, once. If false, nothing has
   * happened. The calling thread may touch the buffer.
   */
  public boolean tryReceiveAtOnce() {
    Peer sender = context.peer(Protocol.source(wanted));
    Frame frame =
        WordMessages.isClear(context, contextId)
            ? sender.directFrame(contextId, wanted, endpoint.callerWaits)
            : null;
    long room = data.bytes();
    if (frame == null || frame.length != room || Protocol.length(frame) != room || frame.d != 0) {
      endpoint.callerWaits = false;
      return false;
    }
    try {
      put(frame, 0, frame.length);
    } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
      return false;
    }
    bytes = room;
    sender.consumeDirect(frame.length);
    return true;
  }

  /** The bytes that a complete receive has stored. */
  public long receivedBytes() {
    return bytes;
  }

  @Override
  boolean takesMessage() {
    return true;
  }

  /** Takes a message straight from its first frame. */
  void acceptFrame(Peer sender, Frame frame) {
    if (!frame.isWord || frame.length > data.bytes() || owner != null) {
      acceptAnyFrame(sender, frame);
      return;
    }
    setStatus(Protocol.source(frame.b), Protocol.tag(frame.b), frame.length);
    stored = 0;
    store(frame);
    sender.inbox.repay(frame.length);
    complete();
  }

  private void acceptAnyFrame(Peer sender, Frame frame) {
    long total = Protocol.length(frame);
    boolean eager = frame.kind == Protocol.MESSAGE;
    match(sender, frame.b, total, (int) frame.d, eager);
    if (eager) {
      sender.inbox.repay(total);
      sender.inbox.assemble(this, frame, total);
    }
  }

  @Override
  void accept(Arrival arrival) {
    if (arrival.isCutShort()) {
      endpoint.matcher.release(arrival);
      abort(endpoint.faults().involving(this, contextId, Protocol.source(arrival.envelope)));
      return;
    }
    Peer sender = arrival.sender();
    match(sender, arrival.envelope, arrival.total, arrival.sendId, arrival.eager);
    if (arrival.eager) {
      if (arrival.isPartial()) {
        sender.inbox.redirect(this);
      }
      if (arrival.isWord) {
        take(endpoint.wordFrame(arrival.word, arrival.arrived));
      } else {
        takeBytes(arrival.bytes, arrival.arrived);
      }
      if (arrival.isBroken) {
        broken();
      }
    }
    endpoint.matcher.release(arrival);
  }

  private void match(Peer sender, long envelope, long total, int senderId, boolean eager) {
    long room = data.bytes();
    setStatus(Protocol.source(envelope), Protocol.tag(envelope), Math.min(total, room));
    if (total > room) {
      truncated(envelope, total);
    }
    expected = total;
    arrived = 0;
    stored = 0;
    if (senderId != 0) {
      answer(sender, senderId, eager);
    }
  }

  private void answer(Peer sender, int senderId, boolean eager) {
    if (!eager) {
      expected = bytes;
    }
    if (eager || expected == 0) {
      sender.outbox.control(Protocol.GRANT, senderId, 0, 0, 0);
      if (!eager) {
        complete();
      }
      return;
    }
    peer = sender;
    sendId = senderId;
    granted = 0;
    id = endpoint.receives.add(this);
    sender.expect(1);
    loan = Loan.of(sender, senderId, this);
    if (loan == null) {
      settle();
      return;
    }
    copied = false;
    loan.open(this, id);
    sender.outbox.control(Protocol.SHARE, senderId, 0, 0, 0);
    resumeSoon();
  }

  /** Only {@link #resume} ends a loan, so that no call of it is left over for the next message. */
  void onCopied() {
    copied = true;
    resumeSoon();
  }

  private void endLoan(Loan ended) {
    loan = null;
    ended.close(this);
    Objects.requireNonNull(peer).outbox.control(Protocol.GRANT, sendId, 0, 0, 0);
    arrived = expected;
    stored = expected;
    settle();
  }

  /** Ends a receive whose sender has died in the middle of its message. */
  void abortTransfer(Failure why) {
    if (id != 0) {
      endpoint.receives.remove(id);
      id = 0;
      Objects.requireNonNull(peer).expect(-1);
    }
    stash = null;
    abort(why);
  }

  void failBySender() {
    fail(ErrorClass.BUFFER, "rank " + source + " could not read its buffer while sending", null);
  }

  @Override
  public void take(Frame frame) {
    // The owner's thread may have landed a fragment, and left it for another to deliver.
    if (owner != null && !frame.hasLanded && mustStash()) {
      stash(frame);
    } else {
      store(frame);
    }
    arrived += frame.length;
    settle();
  }

  private void store(Frame frame) {
    try {
      put(frame, stored, storable(frame.length));
    } catch (IllegalStateException | WrongThreadException e) {
      unwritable(e);
    }
    stored += frame.length;
  }

  private void put(Frame frame, long position, int length) {
    if (length > 0 && combiner == null) {
      frame.unpack(data, position, length);
    } else if (length > 0 && combiner != null) {
      combiner.combine(frame, position, length, data);
    }
  }

  /** Where the next fragment will be stored, if all of it will be, as it is and by this thread. */
  @Nullable MemorySegment landing(int length) {
    boolean plain = combiner == null && !mustStash() && storable(length) == length;
    return plain ? data.contiguous(stored, length) : null;
  }

  private void takeBytes(byte[] source, int length) {
    if (owner != null && mustStash()) {
      stashed().add(Arrays.copyOf(source, length));
    } else {
      store(source, length);
    }
    arrived += length;
    settle();
  }

  private void store(byte[] source, int available) {
    Span view = endpoint.scratch;
    view.setBytes(source, available);
    int length = storable(available);
    try {
      if (length > 0 && combiner != null) {
        combiner.combine(view, endpoint.staging(), stored, length, data);
      } else if (length > 0) {
        Span.copy(view, 0, data, stored, length);
      }
    } catch (IllegalStateException | WrongThreadException e) {
      unwritable(e);
    }
    view.clear();
    stored += available;
  }

  /** How much of the next fragment belongs in the buffer; the rest of a long message is dropped. */
  private int storable(int length) {
    return (int) Math.max(0, Math.min(length, bytes - stored));
  }

  @Override
  public void broken() {
    failBySender();
    if (id != 0 && granted < expected) {
      Objects.requireNonNull(peer).outbox.control(Protocol.GRANT, sendId, 0, 0, 0);
    }
    expected = arrived;
    settle();
  }

  @Override
  protected void resume() {
    if (loan != null) {
      if (copied || loan.pull(this)) {
        endLoan(loan);
      }
      return;
    }
    for (byte[] fragment; stash != null && (fragment = stash.poll()) != null; ) {
      store(fragment, fragment.length);
    }
    settle();
  }

  /** Completes if everything is in, and otherwise keeps a rendezvous going. */
  private void settle() {
    if (id != 0 || stored != expected) {
      settlePartial();
    } else {
      complete();
    }
  }

  private void settlePartial() {
    if (id != 0 && arrived == expected) {
      endpoint.receives.remove(id);
      id = 0;
      Objects.requireNonNull(peer).expect(-1);
    }
    if (stored == expected) {
      complete();
    } else if (!isOnOwnerThread() || stored < arrived) {
      deferToOwner();
    } else if (id != 0 && granted < expected && granted - stored <= CONFINED_WINDOW / 2) {
      granted = owner == null ? expected : Math.min(expected, stored + CONFINED_WINDOW);
      Objects.requireNonNull(peer).outbox.control(Protocol.GRANT, sendId, id, expected, granted);
    }
  }

  private boolean mustStash() {
    return !isOnOwnerThread() || stored < arrived;
  }

  private void stash(Frame frame) {
    byte[] copy = new byte[frame.length];
    Span view = endpoint.scratch;
    view.setBytes(copy, copy.length);
    frame.unpack(view, 0, copy.length);
    view.clear();
    stashed().add(copy);
  }

  private ArrayDeque<byte[]> stashed() {
    if (stash == null) {
      stash = new ArrayDeque<>();
    }
    return stash;
  }

  private void unwritable(RuntimeException cause) {
    failUnreadable(cause);
    bytes = Math.min(bytes, stored);
  }

  private void truncated(long envelope, long total) {
    fail(
        ErrorClass.TRUNCATE,
        "the message from rank %d with tag %d has %d bytes, but the buffer holds only %d"
            .formatted(Protocol.source(envelope), Protocol.tag(envelope), total, bytes),
        null);
  }
}
