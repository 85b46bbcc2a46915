package cohort.internal.spawn;

import cohort.internal.comm.MemberCodec;
import cohort.internal.engine.Engine;
import cohort.internal.job.Kin;
import cohort.internal.transport.ProcessId;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The processes of other jobs that this one knows. One that no bond has any more is forgotten, with
 * its links and mappings, as soon as it has exited. Thread-safe.
 */
final class Guests {
  private static final long FIRST_LOOK_MILLIS = 20;
  private static final long LONGEST_LOOK_MILLIS = 1_000;

  private final Engine engine;
  private final Kin kin;
  private final Map<ProcessId, Integer> bondCounts = new HashMap<>();
  private final Set<ProcessId> departed = new HashSet<>();
  private long lookMillis;
  private boolean watching;
  private boolean closed;

  Guests(Engine engine, Kin kin) {
    this.kin = kin;
    this.engine = engine;
  }

  /** The cards are read here, as those of a returning process may have just been dropped. */
  synchronized void admit(Set<ProcessId> processes, ByteBuffer cards) {
    forgetTheGone();
    MemberCodec.decode(cards, engine.directory);
    for (ProcessId process : processes) {
      bondCounts.put(process, bondCounts.getOrDefault(process, 0) + 1);
      departed.remove(process);
      engine.directory.countConnection(process, 1);
    }
    recount();
  }

  /** From now on, a lost TCP connection to one of them is no failure. */
  void stopNeeding(Set<ProcessId> processes) {
    for (ProcessId process : processes) {
      engine.directory.countConnection(process, -1);
    }
  }

  synchronized void dismiss(Set<ProcessId> processes) {
    for (ProcessId process : processes) {
      int left = bondCounts.getOrDefault(process, 0) - 1;
      if (left > 0) {
        bondCounts.put(process, left);
      } else {
        bondCounts.remove(process);
        departed.add(process);
      }
    }
    recount();
    lookMillis = FIRST_LOOK_MILLIS;
    notifyAll();
    if (!watching) {
      watching = true;
      Dynamics.start("guests", this::watch);
    }
  }

  synchronized Set<ProcessId> bonded() {
    return Set.copyOf(bondCounts.keySet());
  }

  synchronized void forgetTheGone() {
    if (!closed) {
      departed.removeIf(this::tryForget);
    }
  }

  /** Communicators go on naming a dead process of this one's kin, and need its card. */
  private boolean tryForget(ProcessId process) {
    boolean forgotten = engine.tryForget(process);
    if (forgotten && !kin.includes(process.job())) {
      engine.directory.remove(process);
    }
    return forgotten;
  }

  /** No bond dismisses a process of this one's kin, so its death does. */
  synchronized void mourn(ProcessId dead) {
    if (kin.includes(dead.job()) && bondCounts.remove(dead) != null) {
      dismiss(Set.of(dead));
    }
  }

  /** After this, nothing here touches the engine. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void recount() {
    String host = engine.directory.card(engine.process).host();
    int here = 0;
    for (ProcessId process : bondCounts.keySet()) {
      here += engine.directory.card(process).host().equals(host) ? 1 : 0;
    }
    if (!closed) {
      engine.makeRoomFor(here);
    }
  }

  private synchronized void watch() {
    try {
      while (!closed && !departed.isEmpty()) {
        wait(lookMillis);
        lookMillis = Math.min(LONGEST_LOOK_MILLIS, 2 * lookMillis);
        forgetTheGone();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      watching = false;
    }
  }
}
