package cohort.internal.engine;

import cohort.internal.transport.Port;

/**
 * The request for a send whose frame a transport holds back. The next poll sends what is held and
 * completes it, so a send that has been waited for is on its way.
 */
final class Flush extends Operation {
  private Flush(Context context, String call) {
    super(context, call);
  }

  /** The request for a send that is otherwise complete. The caller holds no lock. */
  static Operation ifNeeded(Context context, String call) {
    return context.endpoint.holding
        ? new Flush(context, call).launch()
        : new Finished(context, call);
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
