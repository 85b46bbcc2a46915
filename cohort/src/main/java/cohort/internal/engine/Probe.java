package cohort.internal.engine;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Message;
import cohort.Request;
import cohort.Status;
import org.jspecify.annotations.Nullable;

/** Waits for a message without receiving it. A matched probe is then the handle on that message. */
public final class Probe extends Matchable implements Message {
  private final boolean matched;
  private @Nullable Arrival claimed;
  private boolean received;

  public Probe(Context context, String call, boolean matched) {
    super(context, call);
    this.matched = matched;
  }

  /** Looks once, without waiting or staying posted, and says whether a message was there. */
  boolean look() {
    int from = Protocol.source(wanted);
    if (from == Comm.PROC_NULL) {
      launch();
      return true;
    }
    if (lookUnderLock(from)) {
      report(true);
      return true;
    }
    Waiter.step(endpoint.alone);
    return false;
  }

  private boolean lookUnderLock(int from) {
    endpoint.lock();
    try {
      if (context.obstacle(contextId) == null && endpoint.matcher.offerUnexpected(this)) {
        return true;
      }
      if (from == Comm.ANY_SOURCE) {
        endpoint.progress.sweep();
      } else {
        endpoint.progress.drain(context.peer(from));
      }
      if (context.obstacle(contextId) == null && endpoint.matcher.offerUnexpected(this)) {
        return true;
      }
      Failure why = endpoint.faultCount == 0 ? null : endpoint.faults().whyInVain(this);
      if (why != null) {
        fail(why);
      }
      return why != null;
    } finally {
      endpoint.unlock();
    }
  }

  @Override
  boolean takesMessage() {
    return matched;
  }

  @Override
  void accept(Arrival arrival) {
    if (matched) {
      claimed = arrival;
    }
    setStatus(Protocol.source(arrival.envelope), Protocol.tag(arrival.envelope), arrival.total);
    complete();
  }

  @Override
  public Status status() {
    return currentStatus();
  }

  @Override
  public Request irecv(Buf buf) {
    Receive receive = new Receive(context, "mrecv");
    context.checkWritable("mrecv", buf);
    receive.data.set(buf);
    boolean first;
    endpoint.lock();
    try {
      first = !received;
      if (first) {
        handTo(receive);
        receive.startLocked();
      }
    } finally {
      endpoint.unlock();
    }
    if (!first) {
      throw context.error(ErrorClass.REQUEST, "mrecv", "this message was received already");
    }
    return receive;
  }

  /** Gives the claimed message to a receive, which the caller starts before it drops the lock. */
  public void handTo(Receive receive) {
    receive.expect(contextId, Comm.PROC_NULL, Comm.ANY_TAG);
    receive.claimed = claimed;
    claimed = null;
    received = true;
  }
}
