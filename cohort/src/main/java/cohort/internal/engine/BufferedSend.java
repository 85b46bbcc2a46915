package cohort.internal.engine;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.data.Span;

/** Starts a send of a copy of {@link #data}, and completes at once. */
final class BufferedSend extends Operation {
  final Span data = new Span();
  private final int dest;
  private final int sendTag;

  BufferedSend(Context context, String call, int dest, int tag) {
    super(context, call);
    this.dest = dest;
    sendTag = tag;
  }

  @Override
  protected void begin() {
    if (dest != Comm.PROC_NULL) {
      sendCopy(context.sendBufferInUse());
    }
    complete();
  }

  private void sendCopy(BufferedSends buffer) {
    String refusal = buffer.refusal(data.bytes());
    if (refusal != null) {
      // Copies may have been delivered since this endpoint last looked.
      endpoint.progress.drain(context.peer(dest));
      refusal = buffer.refusal(data.bytes());
    }
    if (refusal != null) {
      fail(ErrorClass.BUFFER, refusal, null);
      return;
    }
    Send copy = new Send(context, call);
    try {
      Copies.pack(data, copy.data);
    } catch (IllegalStateException | WrongThreadException unreadable) {
      failUnreadable(unreadable);
      return;
    }
    copy.address(context.id, dest, sendTag, false);
    buffer.start(copy);
    if (copy.isDone()) {
      inheritFailure(copy);
    }
  }
}
