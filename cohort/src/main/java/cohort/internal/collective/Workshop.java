package cohort.internal.collective;

import cohort.internal.engine.Context;
import cohort.internal.settings.Settings;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What one endpoint keeps for the collectives of all its communicators. Guarded by the endpoint's
 * lock.
 */
final class Workshop {
  private static final int MOST_IDLE_KITS = 4;

  final ScheduleCache schedules;

  /** What this endpoint's collectives have sent. */
  long messagesSent;

  long bytesSent;

  private final ArrayDeque<Kit> idleKits = new ArrayDeque<>(MOST_IDLE_KITS);
  private @Nullable Call spare;

  Workshop(Settings settings) {
    schedules = new ScheduleCache(Algorithms.of(settings));
  }

  /** Needs no lock: if two threads make one each, either will do. */
  static Workshop of(Context context) {
    if (context.endpoint.workshop instanceof Workshop workshop) {
      return workshop;
    }
    Workshop workshop = new Workshop(context.endpoint.engine.settings);
    context.endpoint.workshop = workshop;
    return workshop;
  }

  /**
   * For a blocking call. While one is out, the next caller gets a new one, which becomes the spare.
   */
  Call borrowCall(Context context) {
    while (spare == null || !spare.run.borrow()) {
      spare = new Call(context, this);
      spare.run.keepsKit = true;
    }
    return spare;
  }

  Kit takeKit() {
    Kit kit = idleKits.pollLast();
    return kit != null ? kit : new Kit();
  }

  void putBack(Kit kit) {
    if (idleKits.size() < MOST_IDLE_KITS) {
      idleKits.addLast(kit);
    }
  }
}
