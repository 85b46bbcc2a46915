package cohort.internal.engine;

/** Numbers that an endpoint knows without counting anything on a message's path. */
public final class Gauge {
  private Gauge() {}

  /** The caller holds the endpoint's lock, here and below. */
  public static long postedReceives(Endpoint endpoint) {
    return endpoint.matcher.posted.all().size();
  }

  public static long unmatchedSends(Endpoint endpoint) {
    return endpoint.sends.all().size();
  }

  public static long unexpectedMessages(Endpoint endpoint) {
    return endpoint.matcher.unexpected.all().size();
  }

  public static long unexpectedBytes(Endpoint endpoint) {
    return endpoint.matcher.unexpected.all().stream()
        .mapToLong(arrival -> arrival.eager ? arrival.total : 0)
        .sum();
  }

  public static long sleeps(Endpoint endpoint) {
    return endpoint.sleepers.added;
  }
}
