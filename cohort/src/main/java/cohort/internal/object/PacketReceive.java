package cohort.internal.object;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Status;
import cohort.internal.engine.Context;
import cohort.internal.engine.Probe;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Task;

/**
 * Receives a packet. Its matched probe is posted at the start, which keeps its place among other
 * receives; then come the {@link Head} and the body, if there is one.
 */
final class PacketReceive extends Task {
  private enum Step {
    MATCH,
    TAKE_HEAD,
    TAKE_BODY,
    END
  }

  private final Probe probe;
  private Step next = Step.MATCH;
  private byte[] head = {};
  private Packet packet = Packet.NULL;

  /** Matches a head in the given context id. */
  PacketReceive(Context context, String call, long space, int source, int tag) {
    super(context, call);
    probe = new Probe(context, call, true);
    probe.expect(space, source, tag);
  }

  /** What came, once this is complete. */
  Packet packet() {
    return packet;
  }

  @Override
  protected void rewind() {
    next = Step.MATCH;
  }

  @Override
  protected boolean advance() {
    return switch (next) {
      case MATCH -> match();
      case TAKE_HEAD -> takeHead(probe.currentStatus());
      case TAKE_BODY -> takeBody(probe.currentStatus());
      case END -> true;
    };
  }

  private boolean match() {
    next = Step.TAKE_HEAD;
    run(probe);
    return false;
  }

  private boolean takeHead(Status found) {
    copyStatus(probe);
    if (found.cancelled() || found.source() == Comm.PROC_NULL || failure() != null) {
      return true;
    }
    if (Head.mayBe(found.bytes())) {
      head = new byte[(int) found.bytes()];
    } else {
      notAnObject(found);
    }
    next = Step.TAKE_BODY;
    Receive receive = receive(Buf.of(head));
    probe.handTo(receive);
    run(receive);
    return false;
  }

  private boolean takeBody(Status found) {
    if (!Head.is(head)) {
      notAnObject(found);
      return true;
    }
    try {
      packet = Packet.allocate(Head.label(head));
    } catch (OutOfMemoryError e) {
      // The body is still matched, into no room, so that its sender goes on.
      fail(ErrorClass.NO_MEM, "the heap has no room for the object from rank " + found.source(), e);
    }
    Buf data = packet.buf();
    setStatus(found.source(), found.tag(), data.bytes());
    int bodyTag = Head.bodyTag(head);
    if (bodyTag == 0) {
      Head.unpack(head, data);
      return true;
    }
    next = Step.END;
    Receive body = receive(data);
    body.expect(Head.space(context), found.source(), bodyTag);
    run(body);
    return false;
  }

  private Receive receive(Buf data) {
    Receive receive = new Receive(context, call);
    receive.data.set(data);
    return receive;
  }

  private void notAnObject(Status found) {
    fail(
        ErrorClass.TYPE,
        "the message from rank %d with tag %d is not an object; send it with sendObject, or receive it with recv"
            .formatted(found.source(), found.tag()),
        null);
  }

  @Override
  protected void tryCancel() {
    cancelPart(probe);
  }
}
