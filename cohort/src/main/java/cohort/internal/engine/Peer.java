package cohort.internal.engine;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import org.jspecify.annotations.Nullable;

/** What one endpoint keeps about another that it has talked to. Guarded by the endpoint's lock. */
final class Peer {
  /** One poll takes no more frames than this, so that a flood cannot starve the other peers. */
  private static final int BATCH = 256;

  /** Spins that last about one round trip, during which nothing else makes progress. */
  private static final int LINGER = 48;

  /** A nonblocking call copies no more than this, since the user has other things to start. */
  static final int BRIEF_BYTES = 1024;

  private static final int CATCH_UP_EVERY = 4;

  /** Enough for any link, and an end if a process that was declared dead still writes. */
  private static final int MOST_LAST_POLLS = 4096;

  final EndpointId id;

  /** The peer itself, if it is in this process. Its lock guards it, not this endpoint's. */
  final @Nullable Endpoint sibling;

  final Outbox outbox;
  final Inbox inbox;
  private final Endpoint endpoint;
  private Link link;

  /** Whether its process has been declared dead, after which no frame moves either way. */
  boolean isDead;

  /** The operations that wait for a frame from this peer. */
  private int expected;

  /** Whether messages are arriving ahead of their nonblocking receives. */
  private boolean streaming;

  /** Whether every poll looks at this peer, and whether it has had work since the last sweep. */
  boolean active;

  boolean worked;

  Peer(Endpoint endpoint, EndpointId id, Link link) {
    this.endpoint = endpoint;
    this.id = id;
    this.link = link;
    sibling = endpoint.engine.local(id);
    outbox = new Outbox(this, endpoint, link);
    inbox = new Inbox(this, endpoint);
  }

  void expect(int change) {
    expected += change;
    activate();
  }

  void activate() {
    if (!active) {
      endpoint.progress.activate(this);
    }
  }

  void drainToTheEnd() {
    int polls = 0;
    while (polls < MOST_LAST_POLLS && poll(Intake.ALL) > 0) {
      polls++;
    }
  }

  void cutOff() {
    isDead = true;
    link.abandon();
    link = new NoLink();
    outbox.link = link;
  }

  boolean isBusy() {
    return expected > 0 || !outbox.isEmpty() || inbox.isAssembling();
  }

  /**
   * How readily a poll takes in a message that nothing waits for. Its receive usually comes soon,
   * and saves it a copy.
   */
  enum Intake {
    NONE,
    /** Leaves only the long messages of collectives, whose receives are certain to come. */
    MOST,
    ALL;

    boolean leaves(Frame frame) {
      return this != ALL
          && frame.kind == Protocol.MESSAGE
          && (this == NONE || ((frame.a & Context.COLLECTIVE) != 0 && frame.c > BRIEF_BYTES));
    }
  }

  /** Moves frames both ways and returns the work done. */
  int poll(Intake intake) {
    int work = 0;
    for (Frame frame; work < BATCH && (frame = link.peek()) != null; ) {
      boolean wanted = isWanted();
      if (!wanted && intake.leaves(frame)) {
        break;
      }
      inbox.deliver(frame);
      link.consume();
      work++;
      // Looking at the next slot could cost a cache miss, while the user waits to go on.
      if (wanted && intake == Intake.NONE && !isWanted()) {
        break;
      }
    }
    if (!outbox.isEmpty()) {
      work += outbox.pump();
    }
    if (work > 0) {
      worked = true;
    }
    return work;
  }

  /** Gives a receive that is starting its message past the queues, and says whether it could. */
  boolean deliverDirectly(Receive receive) {
    if (receive.listener == null && !endpoint.callerWaits && !streaming) {
      return false;
    }
    Frame frame = directFrame(receive.contextId, receive.wanted, endpoint.callerWaits);
    if (frame == null || (frame.length > BRIEF_BYTES && !endpoint.callerWaits)) {
      return false;
    }
    receive.acceptFrame(this, frame);
    link.consume();
    return true;
  }

  /**
   * This peer's next frame, if it starts the wanted message and no posted receive comes first. A
   * blocking call waits a moment for it.
   */
  @Nullable Frame directFrame(long context, long wanted, boolean waits) {
    if (!mayDeliverDirectly()) {
      return null;
    }
    Frame frame = link.peek(linger(waits));
    streaming &= frame != null;
    return frame != null
            && frame.kind == Protocol.MESSAGE
            && frame.a == context
            && Wildcards.matches(wanted, frame.b)
        ? frame
        : null;
  }

  /** The same for a word of this very envelope and length. */
  @Nullable Frame directWord(long context, long envelope, int bytes, boolean waits) {
    if (!mayDeliverDirectly()) {
      return null;
    }
    Frame frame = link.peekWord(Protocol.MESSAGE, context, envelope, bytes, linger(waits));
    streaming &= frame != null;
    return frame;
  }

  private boolean mayDeliverDirectly() {
    return !isWanted() && endpoint.progress.mayBeBypassed();
  }

  private int linger(boolean waits) {
    return waits
            && outbox.isEmpty()
            && !endpoint.engine.isCrowded()
            && !endpoint.coreSharing.isShared()
        ? LINGER
        : 0;
  }

  /** Releases a direct frame that was a whole message. */
  void consumeDirect(int bytes) {
    link.consume();
    inbox.repay(bytes);
  }

  /**
   * For a nonblocking receive that is starting: says whether its message is likely to be here. In a
   * run of them it serves the earlier ones now and then, so that the later ones can skip the
   * queues. Looking every time would pull away the lines that the sender is writing.
   */
  boolean catchUp() {
    if (expected > 0 && expected % CATCH_UP_EVERY == 0 && expected <= BATCH) {
      endpoint.progress.pollOne(this, Intake.NONE);
      streaming = expected == 0;
    }
    return streaming;
  }

  private boolean isWanted() {
    return (expected | endpoint.matcher.anySourceCount) != 0;
  }
}
