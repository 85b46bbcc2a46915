package cohort.internal.engine;

/**
 * The one wait loop: poll, spin, yield, sleep. It does not spin on a crowded host, and a virtual
 * thread sleeps at once. When idle it also serves the other endpoints that its thread drives.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a step between spinning and sleeping.
final class Waiter {
  private static final int SPINS = 1024;
  private static final long YIELD_NANOS = 2_000_000;

  /** How much a poll after a yield, or from a test, counts towards the next sweep. */
  private static final int SLOW_POLL = 32;

  /** After this many failures to get a lock, a waiter queues for it. */
  private static final int POLITE_ATTEMPTS = 64;

  private Waiter() {}

  static void await(Goal goal) {
    Endpoint[] endpoints = goal.endpoints();
    boolean virtual = Thread.currentThread().isVirtual();
    boolean crowded = endpoints[0].engine.isCrowded();
    int spins = virtual || crowded || endpoints[0].coreSharing.isShared() ? 0 : SPINS;
    int idle = 0;
    long idleSince = 0;
    Sleep sleep = null;
    Drivers drivers = endpoints[0].engine.drivers;
    long version = Drivers.SOLITARY;
    Endpoint[] others = Drivers.NONE;
    try {
      while (true) {
        int work =
            poll(endpoints, idle > spins ? SLOW_POLL : Progress.SPIN, idle % POLITE_ATTEMPTS == 1);
        if (goal.isReached()) {
          return;
        }
        if (work == 0 && version != drivers.version()) {
          if (version == Drivers.SOLITARY) {
            drive(endpoints);
          }
          version = drivers.version();
          others = drivers.beside(endpoints[0]);
        }
        if (work == 0 && others.length > 0) {
          work = drivers.help(others, SLOW_POLL);
        }
        if (work > 0) {
          idle = 0;
        } else if (++idle <= spins) {
          Thread.onSpinWait();
        } else {
          long now = System.nanoTime();
          idleSince = idle == spins + 1 ? now : idleSince;
          checkAlive(endpoints);
          // A thread that yields to a process which is being torn down waits for a whole time
          // slice.
          if (!virtual && now - idleSince < YIELD_NANOS && !endpoints[0].engine.deaths.isRecent()) {
            endpoints[0].coreSharing.giveWay(now, crowded);
          } else {
            sleep = sleep != null ? sleep : new Sleep(goal);
            idle = sleep.nap(others) ? 0 : spins + 2;
          }
        }
      }
    } finally {
      if (sleep != null) {
        sleep.end();
      }
    }
  }

  /** One round of progress for a call that must not wait, such as a test. */
  static void step(Endpoint[] endpoints) {
    if (endpoints.length > 0 && poll(endpoints, SLOW_POLL, true) == 0 && help(endpoints) == 0) {
      checkAlive(endpoints);
      // The caller is probably in a loop, and whoever it waits for may need this core.
      if (endpoints[0].engine.isCrowded() || Thread.currentThread().isVirtual()) {
        Thread.yield();
      }
    }
  }

  private static int help(Endpoint[] endpoints) {
    Drivers drivers = endpoints[0].engine.drivers;
    if (drivers.version() == Drivers.SOLITARY) {
      return 0;
    }
    drive(endpoints);
    return drivers.help(drivers.beside(endpoints[0]), SLOW_POLL);
  }

  private static void drive(Endpoint[] endpoints) {
    for (Endpoint endpoint : endpoints) {
      endpoint.drive();
    }
  }

  private static int poll(Endpoint[] endpoints, int weight, boolean insist) {
    int work = 0;
    for (Endpoint endpoint : endpoints) {
      work += endpoint.poll(weight, insist);
    }
    return work;
  }

  private static void checkAlive(Endpoint[] endpoints) {
    for (Endpoint endpoint : endpoints) {
      endpoint.engine.checkAlive();
    }
  }
}
