package cohort.internal.engine;

import cohort.Buf;
import cohort.Comm;
import cohort.internal.data.Memory;
import cohort.internal.data.Parts;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The five commonest calls. The user's {@link Buf} and Status need no memory if everything that
 * touches them is inlined into the user's code, and HotSpot inlines only what has not grown large
 * by inlining in turn. So the thin layers above stop at {@link #perform}, which takes the buffer in
 * parts, and which is kept over the 325 bytes of bytecode beyond which HotSpot never inlines.
 */
final class HotCalls {
  static final int SEND = 0;
  static final int SSEND = 1;
  static final int ISEND = 2;
  static final int RECV = 3;
  static final int IRECV = 4;

  private HotCalls() {}

  /** Returns the request or, after RECV, a borrowed receive that the caller gives back. */
  static Operation start(int which, Context context, Buf buf, int rank, int tag) {
    return Objects.requireNonNull(call(which, context, buf, rank, tag));
  }

  /** Returns null after a blocking send. */
  static @Nullable Operation call(int which, Context context, Buf buf, int rank, int tag) {
    return perform(
        which,
        context,
        Parts.kind(buf),
        Parts.base(buf),
        Parts.origin(buf),
        buf.count(),
        Plan.of(buf),
        rank,
        tag);
  }

  private static @Nullable Operation perform(
      int which,
      Context context,
      Memory kind,
      Object base,
      long origin,
      long count,
      Plan plan,
      int rank,
      int tag) {
    Endpoint endpoint = context.endpoint;
    if (which >= RECV) {
      String call = which == RECV ? "recv" : "irecv";
      context.checkReceive(call, rank, tag);
      if (Span.isReadOnly(kind, base)) {
        throw context.readOnly(call);
      }
      endpoint.lock();
      Receive receive = endpoint.spares.receive(context, call);
      receive.data.set(kind, base, origin, count, plan);
      receive.expect(context.id, rank, tag);
      if (which == IRECV) {
        if (!startAndUnlock(receive)) {
          return receive;
        }
        Finished finished = new Finished(context, call);
        finished.setStatus(receive.source, receive.tag, receive.bytes);
        receive.data.clear();
        receive.giveBack();
        return finished;
      }
      receive.runAndUnlock();
      receive.data.clear();
      return receive;
    }
    String call = which == SEND ? "send" : which == SSEND ? "ssend" : "isend";
    context.checkSend(call, rank, tag);
    if (which != SSEND
        && rank != Comm.PROC_NULL
        && Parts.isWord(kind, origin, count, plan)
        && trySendWord(
            context,
            kind,
            base,
            origin,
            (int) (count * plan.size()),
            plan,
            rank,
            tag,
            which == ISEND)) {
      return which == ISEND ? Flush.ifNeeded(context, call) : null;
    }
    endpoint.lock();
    Send send = endpoint.spares.send(context, call);
    send.data.set(kind, base, origin, count, plan);
    send.address(context.id, rank, tag, which == SSEND);
    endpoint.mayHold = which == ISEND;
    if (which != ISEND) {
      send.runAndUnlock();
    } else if (!startAndUnlock(send)) {
      return send;
    }
    send.data.clear();
    send.giveBack();
    return which == ISEND ? Flush.ifNeeded(context, call) : null;
  }

  /** Says whether a spare succeeded at once. If not, it becomes the user's request. */
  private static boolean startAndUnlock(Operation spare) {
    try {
      spare.startLocked();
      return spare.isDone() && spare.failure() == null;
    } finally {
      spare.endpoint.mayHold = false;
      spare.endpoint.unlock();
    }
  }

  private static boolean trySendWord(
      Context context,
      Memory kind,
      Object base,
      long origin,
      int bytes,
      Plan plan,
      int dest,
      int tag,
      boolean mayHold) {
    long word;
    try {
      word = Parts.word(kind, base, origin, bytes, plan);
    } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
      return false;
    }
    long envelope = Protocol.envelope(context.rank, tag);
    context.endpoint.lock();
    context.endpoint.mayHold = mayHold;
    try {
      return context.peer(dest).outbox.trySendWord(context.id, envelope, word, bytes);
    } finally {
      context.endpoint.mayHold = false;
      context.endpoint.unlock();
    }
  }
}
