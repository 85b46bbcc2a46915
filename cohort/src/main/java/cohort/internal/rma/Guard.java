package cohort.internal.rma;

import cohort.ProcessFailedException;
import cohort.internal.engine.Context;
import cohort.internal.engine.Watch;
import cohort.internal.os.Words;
import java.lang.foreign.MemorySegment;

/**
 * A lock in shared memory, for accumulates on elements that no atomic instruction covers. It is
 * held for one batch, and never while waiting. The word names its holder by process id and rank, so
 * that a holder's death ends the wait.
 */
record Guard(Context context, MemorySegment memory, long at) {
  private static final int TRIES_PER_CHECK = 256;

  @SuppressWarnings("ThreadPriorityCheck") // The holder may need this core.
  void enter() {
    long own = ProcessHandle.current().pid() << 32 | context.rank;
    long holder;
    for (int tries = 1; (holder = Words.compareAndExchange(memory, at, 0, own)) != 0; tries++) {
      Thread.yield();
      if (tries % TRIES_PER_CHECK == 0) {
        Watch.checkAlive(context.endpoint);
        if (ProcessHandle.of(holder >>> 32).isEmpty() && Words.getAcquire(memory, at) == holder) {
          throw new ProcessFailedException(
              false,
              "rank " + (int) holder + " died in the middle of an accumulate on this part",
              null);
        }
      }
    }
  }

  void exit() {
    Words.setRelease(memory, at, 0);
  }
}
