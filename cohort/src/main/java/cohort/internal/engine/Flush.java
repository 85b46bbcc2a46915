package cohort.internal.engine;

import cohort.internal.data.Span;
import cohort.internal.transport.Port;

/**
 * The request for a send whose frame a transport holds back. The next poll sends what is held and
 * completes it, so a send that has been waited for is on its way.
 */
final class Flush extends Operation {
  private final Object base;

  private Flush(Context context, String call, Object base) {
    super(context, call);
    this.base = base;
  }

  /** The request for a send that is otherwise complete. The caller holds no lock. */
  static Operation ifNeeded(Context context, String call, Object base) {
    return context.endpoint.holding
        ? new Flush(context, call, base).launch()
        : new Finished(context, call, base);
  }

  @Override
  boolean isConfined() {
    return Span.isConfined(base);
  }

  @Override
  protected void begin() {
    deferToOwner();
  }

  @Override
  protected void resume() {
    if (endpoint.holding) {
      endpoint.holding = false;
      for (Port port : endpoint.ports) {
        port.flush();
      }
    }
    complete();
  }
}
