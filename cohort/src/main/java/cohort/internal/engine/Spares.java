package cohort.internal.engine;

import org.jspecify.annotations.Nullable;

/**
 * One operation of each kind for blocking calls to {@linkplain Operation#borrow borrow}, so that
 * they allocate nothing. While one is out, the next caller gets a new one, which becomes the spare.
 * Guarded by the endpoint's lock.
 */
final class Spares {
  private @Nullable Send send;
  private @Nullable Receive receive;
  private @Nullable Exchange exchange;

  Send send(Context context, String call) {
    while (send == null || !send.borrow()) {
      send = new Send(context, call);
    }
    send.reuseFor(context, call);
    return send;
  }

  Receive receive(Context context, String call) {
    while (receive == null || !receive.borrow()) {
      receive = new Receive(context, call);
    }
    receive.reuseFor(context, call);
    return receive;
  }

  Exchange exchange(Context context, String call) {
    while (exchange == null || !exchange.borrow()) {
      exchange = new Exchange(context, call);
    }
    exchange.reuseFor(context, call);
    exchange.send.reuseFor(context, call);
    exchange.receive.reuseFor(context, call);
    return exchange;
  }
}
