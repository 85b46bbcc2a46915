package cohort.internal.engine;

import cohort.Buf;
import cohort.Message;
import cohort.PersistentRequest;
import cohort.PointToPoint;
import cohort.Request;
import cohort.SendBuffer;
import cohort.Status;
import java.util.Optional;

/** Turns the point-to-point calls into operations on a context. */
public interface PointToPointCalls extends PointToPoint {
  Context context();

  @Override
  default void send(Buf buf, int dest, int tag) {
    HotCalls.call(HotCalls.SEND, context(), buf, dest, tag);
  }

  @Override
  default void ssend(Buf buf, int dest, int tag) {
    HotCalls.call(HotCalls.SSEND, context(), buf, dest, tag);
  }

  @Override
  default void bsend(Buf buf, int dest, int tag) {
    newBufferedSend("bsend", buf, dest, tag).launch().finish();
  }

  @Override
  default Status recv(Buf buf, int source, int tag) {
    return HotCalls.recv(context(), buf, source, tag);
  }

  @Override
  default Request isend(Buf buf, int dest, int tag) {
    return HotCalls.start(HotCalls.ISEND, context(), buf, dest, tag);
  }

  @Override
  default Request issend(Buf buf, int dest, int tag) {
    return newSend("issend", buf, dest, tag, true).launch();
  }

  @Override
  default Request ibsend(Buf buf, int dest, int tag) {
    return newBufferedSend("ibsend", buf, dest, tag).launch();
  }

  @Override
  default Request irecv(Buf buf, int source, int tag) {
    return HotCalls.start(HotCalls.IRECV, context(), buf, source, tag);
  }

  @Override
  default PersistentRequest sendInit(Buf buf, int dest, int tag) {
    return new Persistent(newSend("sendInit", buf, dest, tag, false));
  }

  @Override
  default PersistentRequest ssendInit(Buf buf, int dest, int tag) {
    return new Persistent(newSend("ssendInit", buf, dest, tag, true));
  }

  @Override
  default PersistentRequest bsendInit(Buf buf, int dest, int tag) {
    return new Persistent(newBufferedSend("bsendInit", buf, dest, tag));
  }

  @Override
  default PersistentRequest recvInit(Buf buf, int source, int tag) {
    Context context = context();
    context.checkReceive("recvInit", source, tag);
    context.checkWritable("recvInit", buf);
    Receive receive = new Receive(context, "recvInit");
    receive.data.set(buf);
    receive.expect(context.id, source, tag);
    return new Persistent(receive);
  }

  @Override
  default Status sendrecv(Buf send, int dest, int sendTag, Buf recv, int source, int recvTag) {
    return Exchange.sendrecv(context(), send, dest, sendTag, recv, source, recvTag);
  }

  @Override
  default Request isendrecv(Buf send, int dest, int sendTag, Buf recv, int source, int recvTag) {
    return newExchange("isendrecv", send, dest, sendTag, recv, source, recvTag).launch();
  }

  @Override
  default Request isendrecvReplace(Buf buf, int dest, int sendTag, int source, int recvTag) {
    Exchange exchange = newExchange("sendrecvReplace", buf, dest, sendTag, buf, source, recvTag);
    exchange.replacing = true;
    return exchange.launch();
  }

  @Override
  default Status probe(int source, int tag) {
    return newProbe("probe", source, tag, false).launch().await();
  }

  @Override
  default Optional<Status> iprobe(int source, int tag) {
    Probe probe = newProbe("iprobe", source, tag, false);
    return probe.look() ? Optional.of(probe.status()) : Optional.empty();
  }

  @Override
  default Message mprobe(int source, int tag) {
    Probe probe = newProbe("mprobe", source, tag, true);
    probe.launch().finish();
    return probe;
  }

  @Override
  default Optional<Message> improbe(int source, int tag) {
    Probe probe = newProbe("improbe", source, tag, true);
    return probe.look() ? Optional.of(probe) : Optional.empty();
  }

  @Override
  default SendBuffer sendBuffer() {
    context().checkUsable("sendBuffer");
    return context().ownSendBuffer().handle(context());
  }

  @Override
  default SendBuffer rankSendBuffer() {
    return context().endpoint.sendBuffer.handle(context());
  }

  private Send newSend(String call, Buf buf, int dest, int tag, boolean synchronous) {
    Context context = context();
    context.checkSend(call, dest, tag);
    Send send = new Send(context, call);
    send.data.set(buf);
    send.address(context.id, dest, tag, synchronous);
    return send;
  }

  private BufferedSend newBufferedSend(String call, Buf buf, int dest, int tag) {
    context().checkSend(call, dest, tag);
    BufferedSend send = new BufferedSend(context(), call, dest, tag);
    send.data.set(buf);
    return send;
  }

  private Exchange newExchange(
      String call, Buf send, int dest, int sendTag, Buf recv, int source, int recvTag) {
    Exchange.check(context(), call, dest, sendTag, recv, source, recvTag);
    Exchange exchange = new Exchange(context(), call);
    exchange.prepare(send, dest, sendTag, recv, source, recvTag);
    return exchange;
  }

  private Probe newProbe(String call, int source, int tag, boolean matched) {
    context().checkReceive(call, source, tag);
    Probe probe = new Probe(context(), call, matched);
    probe.expect(context().id, source, tag);
    return probe;
  }
}
