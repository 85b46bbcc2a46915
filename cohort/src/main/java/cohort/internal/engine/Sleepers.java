package cohort.internal.engine;

import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that may be parked in a wait on one endpoint. An arriving frame wakes only the first,
 * which then makes progress for all, and a completed operation wakes its own waiter.
 */
final class Sleepers {
  private final Endpoint endpoint;

  /** Guarded by the endpoint's lock. */
  private final SequencedSet<Thread> threads = new LinkedHashSet<>(2);

  private volatile @Nullable Thread first;

  /** How many waits have fallen asleep. Guarded by the endpoint's lock. */
  long added;

  Sleepers(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  boolean isEmpty() {
    return first == null;
  }

  /** The caller holds the endpoint's lock. */
  boolean contains(Thread thread) {
    return threads.contains(thread);
  }

  void add(Thread thread) {
    endpoint.lock();
    try {
      threads.add(thread);
      added++;
      first = threads.getFirst();
    } finally {
      endpoint.unlock();
    }
  }

  void remove(Thread thread) {
    endpoint.lock();
    try {
      threads.remove(thread);
      if (threads.isEmpty()) {
        first = null;
        endpoint.disarm();
      } else if (thread.equals(first)) {
        // A wake-up that was meant for all may have gone to the thread that is leaving.
        first = threads.getFirst();
        wakeFirst();
      }
    } finally {
      endpoint.unlock();
    }
  }

  /** From any thread. Says whether there was one to wake. */
  boolean wakeFirst() {
    Thread thread = first;
    LockSupport.unpark(thread);
    return thread != null;
  }

  /** The caller holds the endpoint's lock. */
  void wakeAll() {
    for (Thread thread : threads) {
      LockSupport.unpark(thread);
    }
  }
}
