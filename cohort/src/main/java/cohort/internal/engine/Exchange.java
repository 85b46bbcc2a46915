package cohort.internal.engine;

import cohort.Buf;
import cohort.Status;
import cohort.internal.data.Span;
import java.util.Objects;

/** A send and a receive at once, with the receive's status. */
final class Exchange extends Task {
  final Send send;
  final Receive receive;

  /** Whether the two use one buffer, so that a copy must be sent. */
  boolean replacing;

  private boolean started;

  Exchange(Context context, String call) {
    super(context, call);
    send = new Send(context, call);
    receive = new Receive(context, call);
  }

  static Status sendrecv(
      Context context, Buf send, int dest, int sendTag, Buf recv, int source, int recvTag) {
    check(context, "sendrecv", dest, sendTag, recv, source, recvTag);
    Objects.requireNonNull(send);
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

  static void check(
      Context context, String call, int dest, int sendTag, Buf recv, int source, int recvTag) {
    context.checkSend(call, dest, sendTag);
    context.checkReceive(call, source, recvTag);
    context.checkWritable(call, recv);
  }

  void prepare(Buf sent, int dest, int sendTag, Buf received, int source, int recvTag) {
    send.data.set(sent);
    send.address(context.id, dest, sendTag, false);
    receive.data.set(received);
    receive.expect(context.id, source, recvTag);
  }

  @Override
  protected void rewind() {
    started = false;
    confineIfNeeded(send.data);
    confineIfNeeded(receive.data);
  }

  @Override
  protected boolean advance() {
    if (started) {
      setStatus(receive.source, receive.tag, receive.bytes);
      return true;
    }
    started = true;
    if (replacing) {
      Copies.pack(receive.data, send.data);
    } else if (send.data.bytes() > Send.PROMPT_BYTES) {
      copyIfOverwritten();
    }
    run(send);
    run(receive);
    return false;
  }

  /** A long message is read while the receive runs. Data with gaps may well interleave with it. */
  private void copyIfOverwritten() {
    if (send.data.isDense() && send.data.mayOverlap(receive.data)) {
      Span original = new Span();
      original.set(send.data);
      Copies.pack(original, send.data);
    }
  }
}
