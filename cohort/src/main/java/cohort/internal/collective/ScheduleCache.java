package cohort.internal.collective;

import org.jspecify.annotations.Nullable;

/**
 * One endpoint's recent schedules: a few to a set, the latest first. Guarded by the endpoint's
 * lock.
 */
final class ScheduleCache {
  private static final int SETS = 32;
  private static final int WAYS = 4;

  /** A longer schedule takes far more time to run than to write. */
  private static final int MOST_STEPS = 4096;

  private record Entry(Key key, Schedule schedule) {}

  private final Algorithms algorithms;
  private final @Nullable Entry[] entries = new Entry[SETS * WAYS];

  ScheduleCache(Algorithms algorithms) {
    this.algorithms = algorithms;
  }

  Schedule find(Call call) {
    int set = (Key.hash(call) & (SETS - 1)) * WAYS;
    for (int way = 0; way < WAYS; way++) {
      Entry entry = entries[set + way];
      if (entry != null && entry.key.matches(call)) {
        if (way > 1) {
          putFirst(set, way, entry);
        }
        return entry.schedule;
      }
    }
    return write(set, call);
  }

  private Schedule write(int set, Call call) {
    Key key = new Key(call);
    Schedule schedule = Planner.plan(key, call.context, algorithms);
    if (schedule.steps.length <= MOST_STEPS) {
      putFirst(set, WAYS - 1, new Entry(key, schedule));
    }
    return schedule;
  }

  private void putFirst(int set, int displacedWay, Entry entry) {
    System.arraycopy(entries, set, entries, set + 1, displacedWay);
    entries[set] = entry;
  }
}
