package cohort.internal.collective;

import cohort.internal.engine.Endpoint;

/** What an endpoint's collectives have sent. The caller holds the endpoint's lock. */
public final class Traffic {
  private Traffic() {}

  public static long messages(Endpoint endpoint) {
    return endpoint.workshop instanceof Workshop workshop ? workshop.messagesSent : 0;
  }

  public static long bytes(Endpoint endpoint) {
    return endpoint.workshop instanceof Workshop workshop ? workshop.bytesSent : 0;
  }
}
