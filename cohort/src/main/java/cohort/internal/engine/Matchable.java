package cohort.internal.engine;

import cohort.Comm;
import cohort.internal.engine.KeyedQueues.Node;
import org.jspecify.annotations.Nullable;

/** An operation that waits for a message with a certain envelope: a receive or a probe. */
public abstract class Matchable extends Operation {
  long contextId;

  /** The envelope to match, with any wildcards. */
  long wanted;

  /** The sender, or null while it may be anyone. */
  @Nullable Peer peer;

  boolean isPosted;
  long order;
  @Nullable Matchable next;
  private @Nullable Node<Matchable> node;
  private boolean blocks;

  Matchable(Context context, String call) {
    super(context, call);
  }

  /** Names the message to match. The arguments have been checked. */
  public final void expect(long contextId, int source, int tag) {
    this.contextId = contextId;
    wanted = Protocol.envelope(source, tag);
  }

  /** False for a plain probe, which leaves the message for a receive. */
  abstract boolean takesMessage();

  /** Gets the message that it matched. */
  abstract void accept(Arrival arrival);

  @Override
  protected void begin() {
    int from = Protocol.source(wanted);
    if (from == Comm.PROC_NULL) {
      setStatus(Comm.PROC_NULL, Comm.ANY_TAG, 0);
      complete();
      return;
    }
    Peer source = from == Comm.ANY_SOURCE ? null : context.peer(from);
    if (peer != source) {
      peer = source;
    }
    if (source == null) {
      blocks = endpoint.callerWaits;
    }
    if (endpoint.faultCount == 0) {
      endpoint.matcher.post(this);
    } else {
      endpoint.faults().post(this);
    }
  }

  /** Whether it is a user's nonblocking receive from any source, which outlasts a death. */
  final boolean canStayPending() {
    return peer == null
        && !blocks
        && listener == null
        && this instanceof Receive
        && !context.isCollective(contextId);
  }

  @Override
  protected final void tryCancel() {
    if (isPosted) {
      endpoint.matcher.withdraw(this);
      completeCancelled();
    }
  }

  final Node<Matchable> node() {
    if (node == null) {
      node = new Node<>(this);
    }
    return node;
  }
}
