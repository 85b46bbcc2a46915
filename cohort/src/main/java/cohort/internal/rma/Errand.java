package cohort.internal.rma;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Knocks;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.engine.Task;
import org.jspecify.annotations.Nullable;

/** One order to an {@link Agent} and its reply, as the origin sees them. */
final class Errand extends Task {
  private final Lane lane;
  private final long[] order;
  private final Receive reply;
  private @Nullable Send data;
  private @Nullable Span result;
  private long position;
  private boolean sent;
  private boolean abandoned;

  Errand(Context context, String call, Lane lane, long[] order) {
    super(context, call);
    this.lane = lane;
    this.order = order;
    reply = new Receive(context, call);
  }

  /** Follows the order with a message straight from the user's buffer. */
  void sending(Span origin) {
    data = new Send(context, call);
    data.promised = true;
    data.data.set(origin);
    data.address(context.id, lane.target, Orders.DATA_TAG, false);
  }

  /** Has the reply fill a range of a packed stream. */
  void filling(Span whole, long from, long bytes) {
    if (bytes == whole.bytes()) {
      reply.data.set(whole);
    } else {
      reply.data.setBytes(new byte[(int) bytes], (int) bytes);
      result = whole;
      position = from;
    }
  }

  boolean usesBuffers() {
    return data != null || reply.data.bytes() > 0;
  }

  /** Whether the user is still to hear of this errand's end. */
  boolean isUnreported() {
    return isActive() || abandoned;
  }

  /** For a question whose agent may have stopped serving. */
  void stopWaiting() {
    reply.cancel();
  }

  @Override
  public void free() {
    abandoned = true;
    super.free();
  }

  @Override
  protected void rewind() {
    lane.started(this);
    if (result != null) {
      confineIfNeeded(result);
    }
  }

  @Override
  protected boolean advance() {
    if (sent) {
      takeReply();
      lane.finished(this);
      return true;
    }
    sent = true;
    reply.expect(Orders.replyId(context.id), lane.target, Comm.ANY_TAG);
    run(reply);
    Send send = new Send(context, call);
    Orders.view(send.data, order, 0, 8L * order.length);
    send.address(context.id, lane.target, Orders.ORDER_TAG, false);
    Knocks.knock(context, lane.target, order.length);
    run(send);
    if (data != null) {
      run(data);
    }
    return false;
  }

  private void takeReply() {
    int status = reply.currentStatus().tag();
    if (failure() == null && status != Orders.DONE) {
      ErrorClass why = ErrorClass.ofCode(status).orElse(ErrorClass.OTHER);
      String detail =
          why == ErrorClass.RMA_RANGE
              ? "the access at address %d reaches memory that rank %d has not attached, or has released"
                  .formatted(order[Orders.HEADER], lane.target)
              : "rank " + lane.target + " could not carry it out: " + why.description();
      fail(why, detail, null);
    } else if (failure() == null && result != null) {
      try {
        Span.copy(reply.data, 0, result, position, reply.data.bytes());
      } catch (IllegalStateException | WrongThreadException e) {
        failUnreadable(e);
      }
    }
  }
}
