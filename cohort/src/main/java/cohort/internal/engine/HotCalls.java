package cohort.internal.engine;

import cohort.Buf;
import cohort.Request;
import cohort.Status;

/**
 * The point-to-point calls that work on {@link Spares}, so that a steady loop makes no garbage.
 * Each hands over to a separate method as soon as it has read its {@link Buf}. What is left is
 * small enough to inline into the user's code, where the Buf and the Status then need no memory.
 */
final class HotCalls {
  private HotCalls() {}

  static void send(Context context, String call, Buf buf, int dest, int tag, boolean synchronous) {
    context.checkSend(call, dest, tag);
    context.endpoint.lock();
    Send send = context.endpoint.spares.send(context, call);
    send.data.set(buf);
    send.address(context.id, dest, tag, synchronous);
    send.runAndUnlock();
    send.data.clear();
    send.giveBack();
  }

  static Request isend(Context context, Buf buf, int dest, int tag) {
    context.checkSend("isend", dest, tag);
    context.endpoint.lock();
    Send send = context.endpoint.spares.send(context, "isend");
    send.data.set(buf);
    send.address(context.id, dest, tag, false);
    startAndUnlock(send);
    if (!send.isDone() || send.failure() != null) {
      return send;
    }
    send.data.clear();
    send.giveBack();
    return new Finished(context, "isend");
  }

  static Status recv(Context context, Buf buf, int source, int tag) {
    context.checkReceive("recv", source, tag);
    context.checkWritable("recv", buf);
    context.endpoint.lock();
    Receive receive = context.endpoint.spares.receive(context, "recv");
    receive.data.set(buf);
    receive.expect(context.id, source, tag);
    receive.runAndUnlock();
    Status status = receive.currentStatus();
    receive.data.clear();
    receive.giveBack();
    return status;
  }

  static Status sendrecv(
      Context context, Buf send, int dest, int sendTag, Buf recv, int source, int recvTag) {
    Exchange.check(context, "sendrecv", dest, sendTag, recv, source, recvTag);
    context.endpoint.lock();
    Exchange exchange = context.endpoint.spares.exchange(context, "sendrecv");
    exchange.prepare(send, dest, sendTag, recv, source, recvTag);
    exchange.runAndUnlock();
    Status status = exchange.currentStatus();
    exchange.send.data.clear();
    exchange.receive.data.clear();
    exchange.giveBack();
    return status;
  }

  private static void startAndUnlock(Operation operation) {
    try {
      operation.startLocked();
    } finally {
      operation.endpoint.unlock();
    }
  }
}
