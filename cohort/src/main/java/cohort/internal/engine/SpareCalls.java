package cohort.internal.engine;

import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import org.jspecify.annotations.Nullable;

/** The general form of the {@link HotCalls}, on {@link Spares} so that it makes no garbage. */
final class SpareCalls {
  private SpareCalls() {}

  /** Returns a nonblocking call's request, or a blocking receive that is still borrowed. */
  static @Nullable Operation perform(
      int which,
      String call,
      Context context,
      Memory kind,
      Object base,
      long origin,
      long count,
      Plan plan,
      int rank,
      int tag) {
    Endpoint endpoint = context.endpoint;
    endpoint.lock();
    if (which >= HotCalls.RECV) {
      Receive receive = endpoint.spares.receive(context, call);
      receive.data.set(kind, base, origin, count, plan);
      receive.expect(context.id, rank, tag);
      if (which == HotCalls.RECV) {
        receive.runAndUnlock();
        receive.data.clear();
        return receive;
      }
      // For a word, the caller has caught up already.
      long bytes = receive.data.bytes();
      if (!startAndUnlock(receive, bytes > Long.BYTES && bytes <= Peer.BRIEF_BYTES ? rank : -1)) {
        return receive;
      }
      Finished finished =
          new Finished(context, call, base, receive.source, receive.tag, receive.bytes);
      receive.data.clear();
      receive.giveBack();
      return finished;
    }
    Send send = endpoint.spares.send(context, call);
    send.data.set(kind, base, origin, count, plan);
    send.address(context.id, rank, tag, which == HotCalls.SSEND);
    boolean nonblocking = which == HotCalls.ISEND;
    endpoint.mayHold = nonblocking;
    if (!nonblocking) {
      send.runAndUnlock();
    } else if (!startAndUnlock(send, -1)) {
      return send;
    }
    send.data.clear();
    send.giveBack();
    return nonblocking ? Flush.ifNeeded(context, call, base) : null;
  }

  /** Says whether a spare succeeded at once. If not, it becomes the user's request. */
  private static boolean startAndUnlock(Operation spare, int catchUpWith) {
    try {
      if (catchUpWith >= 0) {
        spare.context.peer(catchUpWith).catchUp();
      }
      spare.startLocked();
      if (!spare.isDone()) {
        spare.endpoint.drive();
        return false;
      }
      return spare.failure() == null;
    } finally {
      spare.endpoint.mayHold = false;
      spare.endpoint.unlock();
    }
  }
}
