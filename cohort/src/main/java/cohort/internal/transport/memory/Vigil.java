package cohort.internal.transport.memory;

import cohort.internal.os.DeathNotice;
import cohort.internal.os.Futex;
import cohort.internal.transport.ProcessId;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Hears from the kernel when a process of this job and host is killed, well before the launcher
 * can. The launcher still reports every death, so a wake-up that is missed here only costs time.
 *
 * <p>In the memory of the host's first process there is an alarm, and after it a word for each
 * process, which holds its {@link DeathNotice}.
 */
public final class Vigil implements Runnable {
  /** The processes beyond these are left to the launcher. */
  static final int MOST_PROCESSES = (int) ((Territory.DOORS - Territory.VIGIL) / Long.BYTES - 1);

  private static final long ALARM = Territory.VIGIL;
  private static final long NAP_NANOS = 999_000_000;
  private static final long ENDING_NANOS = 100_000;

  private final MemorySegment memory;
  private final List<ProcessId> processes;
  private final long own;
  private final Consumer<ProcessId> mourner;
  private final Thread thread = new Thread(null, this, "cohort-vigil", 0, false);
  private volatile boolean ended;

  Vigil(MemorySegment memory, List<ProcessId> processes, int place, Consumer<ProcessId> mourner) {
    this.memory = memory;
    this.processes = processes;
    this.mourner = mourner;
    own = wordOf(place);
    thread.setDaemon(true);
  }

  private static long wordOf(int place) {
    return ALARM + (place + 1L) * Long.BYTES;
  }

  void start() {
    thread.start();
  }

  @Override
  public void run() {
    DeathNotice.arrange(memory, own, ALARM);
    try {
      for (BitSet mourned = new BitSet(); !ended; ) {
        if (!mournNext(mourned)) {
          Futex.await(memory, ALARM, 0, NAP_NANOS);
        }
      }
    } finally {
      DeathNotice.withdraw(memory, own);
    }
  }

  private boolean mournNext(BitSet mourned) {
    for (int place = 0; place < processes.size(); place++) {
      if (DeathNotice.isGiven(memory, wordOf(place)) && !mourned.get(place)) {
        mourned.set(place);
        // The kernel has woken one process only.
        Futex.wake(memory, ALARM);
        mourner.accept(processes.get(place));
        return true;
      }
    }
    return false;
  }

  /** Returns once this process neither hears nor gives notice. The memory must last until then. */
  public void end() {
    ended = true;
    while (thread.isAlive()) {
      Futex.wake(memory, ALARM);
      LockSupport.parkNanos(ENDING_NANOS);
    }
  }
}
