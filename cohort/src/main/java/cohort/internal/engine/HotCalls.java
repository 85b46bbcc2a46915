package cohort.internal.engine;

import cohort.Buf;
import cohort.Status;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.transport.Frame;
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

  private static final String[] NAMES = {"send", "ssend", "isend", "recv", "irecv"};

  private HotCalls() {}

  /** For ISEND and IRECV. */
  static Operation start(int which, Context context, Buf buf, int rank, int tag) {
    return Objects.requireNonNull(call(which, context, buf, rank, tag));
  }

  static Status recv(Context context, Buf buf, int source, int tag) {
    Operation borrowed = call(RECV, context, buf, source, tag);
    long bytes = buf.bytes();
    if (borrowed != null) {
      source = borrowed.source;
      tag = borrowed.tag;
      bytes = borrowed.bytes;
      borrowed.giveBack();
    }
    return new Status(source, tag, bytes, false);
  }

  /** Returns null after a blocking send, and after a receive that got just what it named. */
  static @Nullable Operation call(int which, Context context, Buf buf, int rank, int tag) {
    return perform(
        which,
        context,
        Unwrapped.kind(buf),
        Unwrapped.base(buf),
        Unwrapped.origin(buf),
        buf.count(),
        Plan.of(buf),
        rank,
        tag);
  }

  /** Moves a one-word message on the spot if it can, and leaves all else to {@link SpareCalls}. */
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
    String call = NAMES[which];
    boolean receives = which >= RECV;
    if (!receives) {
      context.checkSend(call, rank, tag);
    } else {
      context.checkReceive(call, rank, tag);
      if (Span.isReadOnly(kind, base)) {
        throw context.readOnly(call);
      }
    }
    if (which != SSEND && (rank | tag) >= 0 && Unwrapped.isWord(kind, origin, count, plan)) {
      int bytes = (int) (count * plan.size());
      boolean moved = false;
      Endpoint endpoint = context.endpoint;
      endpoint.lock();
      try {
        if (receives) {
          Frame frame =
              which == RECV || context.peer(rank).catchUp()
                  ? WordMessages.peek(context, context.id, rank, tag, bytes, which == RECV)
                  : null;
          if (frame != null) {
            Unwrapped.setWord(kind, base, origin, bytes, plan, frame.word);
            WordMessages.consume(context, rank, bytes);
            moved = true;
          }
        } else {
          endpoint.mayHold = which == ISEND;
          long word = Unwrapped.word(kind, base, origin, bytes, plan);
          moved = WordMessages.trySend(context, context.id, rank, tag, word, bytes);
        }
      } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
        // The buffer's arena is closed, or is another thread's. Nothing has moved.
      } finally {
        endpoint.mayHold = false;
        endpoint.unlock();
      }
      if (moved) {
        return which == ISEND
            ? Flush.ifNeeded(context, call, base)
            : which == IRECV ? new Finished(context, call, base, rank, tag, bytes) : null;
      }
    }
    return SpareCalls.perform(which, call, context, kind, base, origin, count, plan, rank, tag);
  }
}
