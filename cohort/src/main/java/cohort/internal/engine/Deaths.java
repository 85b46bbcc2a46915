package cohort.internal.engine;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The processes that have been declared dead, which is for good. Thread-safe; but for {@link
 * #accuse}, its callers hold no endpoint's lock.
 */
public final class Deaths {
  /** Whoever declares deaths. It sees to it that the accused or the accuser is declared dead. */
  public interface Judge {
    void accuse(ProcessId process, String reason);
  }

  /**
   * A process may die after it has done its part in a collective. So one that is under way gets
   * this long to finish, unless it needs the dead process. Either outcome is correct.
   */
  private static final long GRACE_NANOS = 100_000_000;

  private final Engine engine;
  private final Set<ProcessId> declared = new LinkedHashSet<>();
  private final List<Consumer<ProcessId>> listeners = new CopyOnWriteArrayList<>();
  private final Queue<ProcessId> toldByPeers = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Judge judge;
  private volatile boolean inGrace;
  private volatile boolean any;
  private long graceEnd;
  private boolean closed;

  Deaths(Engine engine) {
    this.engine = engine;
  }

  public void tolerate(Judge by) {
    judge = by;
  }

  /** Whether the job goes on when a process dies. */
  public boolean areTolerated() {
    return judge != null;
  }

  public boolean haveOccurred() {
    return any;
  }

  public synchronized Set<ProcessId> all() {
    return Set.copyOf(declared);
  }

  /** Whether the kernel may still be tearing down a dead process. */
  boolean isRecent() {
    return inGrace;
  }

  /** Reports a process that cannot be reached. If false, deaths are not tolerated. */
  public boolean accuse(ProcessId process, String reason) {
    Judge told = judge;
    if (told != null) {
      told.accuse(process, reason);
    }
    return told != null;
  }

  public synchronized void declare(ProcessId process) {
    if (!closed && declared.add(process)) {
      graceEnd = inGrace ? graceEnd : System.nanoTime() + GRACE_NANOS;
      inGrace = true;
      any = true;
      tellAll();
      for (Consumer<ProcessId> listener : listeners) {
        listener.accept(process);
      }
    }
  }

  /** The listener hears of the deaths so far too. */
  public synchronized void listen(Consumer<ProcessId> listener) {
    listeners.add(listener);
    List.copyOf(declared).forEach(listener);
  }

  public synchronized void stopListening(Consumer<ProcessId> listener) {
    listeners.remove(listener);
  }

  /** Tells a process of a death that its own launcher knows nothing of. */
  public synchronized void tell(Endpoint from, EndpointId to, ProcessId dead) {
    if (!closed
        && !to.process().equals(engine.process)
        && !declared.contains(to.process())
        && engine.directory.knows(to.process())) {
      from.lock();
      try {
        from.peer(to).outbox.control(Protocol.DEAD, dead.job(), dead.rank(), 0, 0);
      } finally {
        from.unlock();
      }
    }
  }

  /** From within a delivery. */
  void toldByPeer(ProcessId dead) {
    toldByPeers.add(dead);
  }

  /** Also for endpoints that are new. */
  synchronized void tellAll() {
    if (!declared.isEmpty()) {
      visitAll(false);
    }
  }

  /** For the background thread. */
  void tick() {
    for (ProcessId dead; (dead = toldByPeers.poll()) != null; ) {
      if (areTolerated()) {
        declare(dead);
      } else {
        engine.aborter.abort(1, "process " + dead.rank() + " of a connected job has died");
      }
    }
    if (inGrace) {
      endGraceIfDue();
    }
  }

  synchronized void close() {
    closed = true;
  }

  private synchronized void endGraceIfDue() {
    if (!closed && System.nanoTime() - graceEnd >= 0) {
      inGrace = false;
      visitAll(true);
    }
  }

  private void visitAll(boolean graceIsOver) {
    for (Endpoint endpoint : engine.endpoints()) {
      endpoint.lock();
      try {
        for (ProcessId process : declared) {
          endpoint.faults().bury(process);
        }
        if (graceIsOver) {
          endpoint.faults().endGrace();
        }
        endpoint.progress.sweep();
      } finally {
        endpoint.unlock();
      }
    }
  }
}
