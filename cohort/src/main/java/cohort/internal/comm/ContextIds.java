package cohort.internal.comm;

import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.concurrent.ThreadLocalRandom;

/** Context ids for where a parent's count of children cannot serve. All are even and not 0. */
public final class ContextIds {
  private ContextIds() {}

  /** An id that nobody has used, for one rank to tell the others. */
  public static long fresh(EndpointId chooser) {
    return of(ThreadLocalRandom.current().nextLong(), chooser);
  }

  /** The same for all who pass the same seed and text. */
  public static long of(long seed, String text) {
    long id = Context.mix(seed, text.length());
    for (int i = 0; i < text.length(); i++) {
      id = Context.mix(id, text.charAt(i));
    }
    return id;
  }

  /** The same for all who pass the same seed and members, in the same order. */
  public static long of(long seed, Members members) {
    long id = Context.mix(seed, members.size());
    for (EndpointId member : members.asList()) {
      id = of(id, member);
    }
    return id;
  }

  static long of(long seed, EndpointId endpoint) {
    long job = Context.mix(seed, endpoint.process().job());
    return Context.mix(job, (long) endpoint.process().rank() << 32 | endpoint.index());
  }
}
