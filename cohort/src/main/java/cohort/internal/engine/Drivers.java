package cohort.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds the other endpoints that a waiting thread drives. Its wait may depend on them, and nobody
 * else would poll them before the background thread's tick. An endpoint's driver is the thread that
 * last made it, started a request on it or waited on it. That is only a hint, read without a lock:
 * a wrong one costs time, never a result. Thread-safe.
 */
final class Drivers {
  /** The version for as long as the process has one endpoint. */
  static final long SOLITARY = 0;

  static final Endpoint[] NONE = {};

  /** What one thread drove beside one endpoint, at one version. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and the wait loop wants an array.
  record Company(long thread, long version, Endpoint[] others) {}

  private final Engine engine;
  private final AtomicLong version = new AtomicLong(SOLITARY);

  Drivers(Engine engine) {
    this.engine = engine;
  }

  /** Changes whenever an endpoint's driver does. */
  long version() {
    return version.get();
  }

  void changed() {
    if (engine.endpoints().size() > 1) {
      version.incrementAndGet();
    }
  }

  /** The endpoints beside this one that the calling thread drives. */
  Endpoint[] beside(Endpoint endpoint) {
    long thread = Thread.currentThread().threadId();
    long now = version();
    Company known = endpoint.company;
    if (known == null || known.thread != thread || known.version != now) {
      List<Endpoint> others = new ArrayList<>();
      for (Endpoint other : engine.endpoints()) {
        if (other.driver == thread && other != endpoint) {
          others.add(other);
        }
      }
      known = new Company(thread, now, others.toArray(NONE));
      endpoint.company = known;
    }
    return known.others;
  }

  /** Polls what {@link #beside} gave, but gives up an endpoint that another thread is using. */
  int help(Endpoint[] others, int weight) {
    int work = 0;
    for (Endpoint other : others) {
      if (other.driver != Thread.currentThread().threadId()) {
        continue;
      }
      if (other.isLocked() && !other.adopted) {
        other.driver = 0;
        changed();
      } else {
        work += other.poll(weight, false);
      }
    }
    return work;
  }
}
