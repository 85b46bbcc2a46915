package cohort.internal.rma;

import cohort.internal.engine.Engine;
import cohort.internal.os.Host;
import cohort.internal.os.NativeWords;
import java.lang.foreign.MemorySegment;

/**
 * Keeps the accumulates on one part in shared memory atomic. One that changes a single word does so
 * with an atomic instruction, and any number of those {@linkplain #enter enter} at once. Any other
 * {@linkplain #close closes} the gate, and then has the part to itself for plain, vectorised code.
 *
 * <p>To enter, a rank posts a notice in its own row of the {@link Region} and then reads the
 * holder. To close, it becomes the holder and then reads all notices. Both writes are atomic
 * instructions, so as in Dekker's algorithm at least one of the two sees the other. The entrant
 * gives way.
 *
 * <pre>
 * holder, notice   63..32 process id   31..17 a hash of its start   16..0 the part's slot + 1
 * wanted           1 if somebody waits for the gate to open: only a hint, against starvation
 * </pre>
 *
 * <p>Neither word is held while waiting for a message, and both name their process. So a waiter can
 * clear what a dead process has left. Thread-safe.
 */
@SuppressWarnings("ThreadPriorityCheck") // Whoever is awaited may need this core.
final class Gate {
  private static final int SPINS = 64;
  private static final int PATIENT_LOOKS = 4;
  private static final int TRIES_PER_CHECK = 512;
  private static final int SLOT_BITS = 17;
  private static final long SLOT = (1 << SLOT_BITS) - 1;

  private final Engine engine;
  private final Region region;
  private final MemorySegment memory;
  private final long holder;
  private final long wanted;
  private final long ticket;

  Gate(Engine engine, Region region, int slot, long process) {
    this.engine = engine;
    this.region = region;
    memory = region.memory;
    holder = Region.gateWords(slot);
    wanted = holder + Long.BYTES;
    ticket = process | (slot + 1);
  }

  /**
   * How a ticket names the process that has this id now, or 0 if none lives. The id alone would
   * also name one that is dead but unburied, and one that has inherited the id.
   */
  static long nameOf(long pid) {
    String start = ProcessHandle.of(pid).map(Host::startOf).orElse("");
    return start.isEmpty() ? 0 : pid << 32 | Integer.toUnsignedLong(start.hashCode() << SLOT_BITS);
  }

  private static boolean lives(long ticket) {
    return nameOf(ticket >>> 32) == (ticket & ~SLOT);
  }

  /** Allows atomic instructions on the part. The threads of a rank take turns at its notice. */
  void enter(long notice) {
    if (!tryEnter(notice)) {
      do {
        awaitChange(notice, NativeWords.getAcquire(memory, notice));
        awaitOpen();
      } while (!tryEnter(notice));
      NativeWords.setRelease(memory, wanted, 0);
    }
  }

  private boolean tryEnter(long notice) {
    if (!NativeWords.compareAndSet(memory, notice, 0, ticket)) {
      return false;
    }
    if (NativeWords.getVolatile(memory, holder) == 0) {
      return true;
    }
    leave(notice);
    return false;
  }

  void leave(long notice) {
    NativeWords.setRelease(memory, notice, 0);
  }

  /** Returns once no other accumulate runs on the part. It throws only if the job has ended. */
  void close() {
    if (NativeWords.getAcquire(memory, wanted) != 0) {
      giveWay();
    }
    if (!NativeWords.compareAndSet(memory, holder, 0, ticket)) {
      do {
        awaitOpen();
      } while (!NativeWords.compareAndSet(memory, holder, 0, ticket));
      NativeWords.setRelease(memory, wanted, 0);
    }
    try {
      for (int slot = 0; slot < region.slots(); slot++) {
        long seen = NativeWords.getVolatile(memory, region.row(slot));
        if ((seen & SLOT) == (ticket & SLOT)) {
          awaitChange(region.row(slot), seen);
        }
      }
    } catch (RuntimeException | Error e) {
      open();
      throw e;
    }
  }

  void open() {
    NativeWords.setRelease(memory, holder, 0);
  }

  /** Without this, a long accumulate would close the gate again before any waiter saw it open. */
  private void giveWay() {
    for (int tries = 0; tries <= SPINS && NativeWords.getAcquire(memory, wanted) != 0; tries++) {
      pause(tries);
    }
    NativeWords.setRelease(memory, wanted, 0);
  }

  private void awaitOpen() {
    // Each look takes a cache line from the holder, and each change of holder moves the data too.
    for (int look = 0;
        look < PATIENT_LOOKS && NativeWords.getAcquire(memory, holder) != 0;
        look++) {
      for (int i = 0; i < SPINS; i++) {
        Thread.onSpinWait();
      }
    }
    long seen;
    for (int tries = 0; (seen = NativeWords.getAcquire(memory, holder)) != 0; tries++) {
      if (NativeWords.getAcquire(memory, wanted) == 0) {
        NativeWords.setRelease(memory, wanted, 1);
      }
      waitFor(holder, seen, tries);
    }
  }

  private void awaitChange(long at, long seen) {
    for (int tries = 0; seen != 0 && NativeWords.getAcquire(memory, at) == seen; tries++) {
      waitFor(at, seen, tries);
    }
  }

  private void waitFor(long at, long seen, int tries) {
    pause(tries);
    if ((tries + 1) % TRIES_PER_CHECK == 0) {
      engine.checkAlive();
      // An island's processes share one space of ids. To one that has no descriptor left all of
      // them look dead, itself included.
      if (!lives(seen) && lives(ticket)) {
        var _ = NativeWords.compareAndSet(memory, at, seen, 0);
      }
    }
  }

  private static void pause(int tries) {
    if (tries >= 0 && tries < SPINS) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }
}
