package cohort.internal.engine;

import cohort.MpiException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The waits of one process that have been asleep for a while. Thread-safe. */
public final class Waits {
  /** One wait, which changes whenever anything arrives for it. */
  public record Wait(Vigil vigil, long stirs) {
    public Thread thread() {
      return vigil.thread;
    }

    /** How often the thread has searched all its links so far. */
    public long searches() {
      return vigil.searches;
    }

    /** What it is for. This takes the endpoints' locks. */
    public Pendency pendency() {
      return vigil.pendency();
    }

    /** Has the wait throw an error that its own thread makes. Its requests stay active. */
    public void fail(Supplier<MpiException> error) {
      vigil.objection = error;
      LockSupport.unpark(vigil.thread);
    }
  }

  final Set<Vigil> vigils = ConcurrentHashMap.newKeySet();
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
    return vigils.isEmpty();
  }

  public List<Wait> list() {
    List<Wait> waits = new ArrayList<>();
    for (Vigil vigil : vigils) {
      waits.add(new Wait(vigil, vigil.stirs));
    }
    return waits;
  }
}
