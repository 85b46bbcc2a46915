package cohort.internal.object;

import cohort.Buf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Send;
import cohort.internal.engine.Task;

/** Sends a packet as a {@link Head} and a body. */
final class PacketSend extends Task {
  private final Packet packet;
  private final long space;
  private final int dest;
  private final int tag;
  private boolean started;

  private PacketSend(Context context, String call, Packet packet, long space, int dest, int tag) {
    super(context, call);
    this.packet = packet;
    this.space = space;
    this.dest = dest;
    this.tag = tag;
  }

  /** Starts sending any packet, with its head in the given context id. */
  static Operation start(
      Context context, String call, Packet packet, long space, int dest, int tag) {
    Buf data = packet.buf();
    return (Head.holds(data)
            ? send(context, call, Buf.of(Head.holding(packet.label(), data)), space, dest, tag)
            : new PacketSend(context, call, packet, space, dest, tag))
        .launch();
  }

  private static Send send(Context context, String call, Buf data, long space, int dest, int tag) {
    Send send = new Send(context, call);
    send.data.set(data);
    send.address(space, dest, tag, context.endpoint.engine.checked && space == context.id);
    return send;
  }

  @Override
  protected void rewind() {
    started = false;
  }

  @Override
  protected boolean advance() {
    if (started) {
      return true;
    }
    started = true;
    int bodyTag = Head.tagOfBody(endpoint.objectBodies++);
    run(send(context, call, Buf.of(Head.announcing(packet.label(), bodyTag)), space, dest, tag));
    run(send(context, call, packet.buf(), Head.space(context), dest, bodyTag));
    return false;
  }
}
