package cohort.internal.io;

import cohort.MpiException;
import cohort.internal.engine.Context;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Does work in the background, in order, on a thread that exists only while there is some. A thread
 * that would wait for the next piece of work does it instead: the lane's own may have no free core.
 */
final class Lane {
  private static final long IDLE_MILLIS = 500;

  private record Job(Chore chore, LongSupplier work) {}

  private final Context context;
  private final ThreadPoolExecutor executor;
  private final AtomicInteger unfinished = new AtomicInteger();
  private final Queue<Job> waiting = new ConcurrentLinkedQueue<>();

  /** Held while a job is taken and done. */
  private final ReentrantLock working = new ReentrantLock();

  Lane(Context context) {
    this.context = context;
    executor =
        new ThreadPoolExecutor(
            0,
            1,
            IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("cohort-file").factory());
  }

  /** Starts a chore, which completes with the bytes that the work returns. */
  Chore start(Chore chore, LongSupplier work) {
    chore.lane = this;
    var _ = chore.launch();
    unfinished.incrementAndGet();
    waiting.add(new Job(chore, work));
    executor.execute(this::doNext);
    return chore;
  }

  private void doNext() {
    if (!waiting.isEmpty()) {
      working.lock();
      doAndUnlock(waiting.poll());
    }
  }

  /** Does a chore on this thread, if it is next and the lane is free. */
  @SuppressWarnings("ReferenceEquality") // A chore is its identity.
  void help(Chore chore) {
    if (!working.isHeldByCurrentThread() && working.tryLock()) {
      Job next = waiting.peek();
      doAndUnlock(next != null && next.chore == chore ? waiting.poll() : null);
    }
  }

  private void doAndUnlock(@Nullable Job job) {
    try {
      if (job != null) {
        long[] bytes = {0};
        Outcome outcome = Outcome.of(() -> bytes[0] = job.work.getAsLong());
        unfinished.decrementAndGet();
        job.chore.settle(bytes[0], outcome.failure());
      }
    } catch (MpiException jobHasEnded) {
      // The endpoint is gone, and whoever waits is told so.
    } finally {
      working.unlock();
    }
  }

  /** Starts work of the layer's own. */
  Chore start(Runnable work) {
    return start(
        new Chore(context, "file work", ""),
        () -> {
          work.run();
          return 0;
        });
  }

  boolean isBusy() {
    return unfinished.get() > 0;
  }

  /** Waits for the work that has been started. */
  void drain() {
    if (isBusy()) {
      start(() -> {}).finish();
    }
  }
}
