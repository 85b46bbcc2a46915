package cohort.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The waits of one process that have been asleep for a while. Thread-safe. */
public final class Waits {
  /** One wait, which changes whenever anything arrives for it. */
  public record Wait(Thread thread, Object sleep, long stirs) {
    /** How often the thread has searched all its links so far. */
    public long searches() {
      return ((Sleep) sleep).searches;
    }

    /** What it is for. This takes the endpoints' locks. */
    public Pendency pendency() {
      return Pendency.of(((Sleep) sleep).goal);
    }
  }

  final Set<Sleep> sleeps = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Runnable watcher;

  Waits() {}

  /** Has the background thread run the watcher on each of its ticks. */
  public void watchWith(Runnable onTick) {
    watcher = onTick;
  }

  void tick() {
    Runnable onTick = watcher;
    if (onTick != null) {
      onTick.run();
    }
  }

  public boolean isEmpty() {
    return sleeps.isEmpty();
  }

  public List<Wait> list() {
    List<Wait> waits = new ArrayList<>();
    for (Sleep sleep : sleeps) {
      waits.add(new Wait(sleep.thread, sleep, sleep.stirs));
    }
    return waits;
  }
}
