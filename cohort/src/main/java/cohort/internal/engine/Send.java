package cohort.internal.engine;

import cohort.Comm;
import cohort.internal.data.Span;
import cohort.internal.transport.Replicas;
import org.jspecify.annotations.Nullable;

/** Sends {@link #data} as one message. Reusable once complete. */
public final class Send extends Operation {
  /** A standard send of up to this much waits for nobody while there is credit. */
  public static final int PROMPT_BYTES = 128 << 10;

  final Parcel parcel = new Parcel(this);
  public final Span data = parcel.data;

  long contextId;
  long envelope;
  int dest;

  /** Completes only once a receive has matched it. */
  boolean synchronous;

  /** Set by a layer whose peer will wait for this message; see {@link #isOwed}. */
  public boolean promised;

  /** Data longer than this may be read by the receiver where it is, while the send waits. */
  public long mostCopiedBytes = PROMPT_BYTES;

  /** Nonzero while the receiver may still name this send in a frame. */
  int id;

  /** For a rendezvous, the bytes that the receiver wants in all. */
  long wanted;

  /** Made by the first receiver that borrows the data, and kept for later ones. */
  @Nullable Loan loan;

  public Send(Context context, String call) {
    super(context, call);
  }

  /** Names the message's destination. The arguments have been checked. */
  public void address(long contextId, int dest, int tag, boolean synchronous) {
    this.contextId = contextId;
    this.dest = dest;
    this.synchronous = synchronous;
    envelope = Protocol.envelope(context.rank, tag);
  }

  /** Whether a receive waits for this very message, which the user could not send again. */
  boolean isOwed() {
    return promised || (contextId & Context.COLLECTIVE) != 0;
  }

  int dest() {
    return dest;
  }

  /** Lets this send share the transport's copy with other sends of the same data. */
  public void share(@Nullable Replicas replicas) {
    parcel.replicas = replicas;
  }

  @Override
  protected void begin() {
    if (dest == Comm.PROC_NULL) {
      complete();
      return;
    }
    if (endpoint.faultCount != 0 && endpoint.faults().refuses(this)) {
      return;
    }
    Outbox outbox = context.peer(dest).outbox;
    if (!synchronous && data.bytes() <= Long.BYTES && trySendWord(outbox)) {
      complete();
    } else {
      confineIfNeeded(data);
      outbox.send(this);
    }
  }

  /**
   * Sends a word to a real rank without starting this operation. If false, nothing has happened.
   */
  public boolean trySendAtOnce() {
    return data.bytes() <= Long.BYTES
        && context.obstacle(contextId) == null
        && trySendWord(context.peer(dest).outbox);
  }

  private boolean trySendWord(Outbox outbox) {
    long word;
    try {
      word = data.packWord();
    } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
      return false;
    }
    return outbox.trySendWord(contextId, envelope, word, (int) data.bytes());
  }

  @Override
  protected void resume() {
    Loan lent = loan;
    if (lent != null) {
      lent.push(context.peer(dest).outbox);
    }
  }

  @Override
  protected void tryCancel() {
    context.peer(dest).outbox.cancel(this);
  }
}
