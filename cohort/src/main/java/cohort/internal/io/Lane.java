package cohort.internal.io;

import cohort.MpiException;
import cohort.internal.engine.Context;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** Does work in the background, in order, on a thread that exists only while there is some. */
final class Lane {
  private static final long IDLE_MILLIS = 500;

  private final Context context;
  private final ThreadPoolExecutor executor;
  private final AtomicInteger unfinished = new AtomicInteger();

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
    var _ = chore.launch();
    unfinished.incrementAndGet();
    executor.execute(
        () -> {
          long[] bytes = {0};
          Outcome outcome = Outcome.of(() -> bytes[0] = work.getAsLong());
          unfinished.decrementAndGet();
          try {
            chore.settle(bytes[0], outcome.failure());
          } catch (MpiException jobHasEnded) {
            // The endpoint is gone, and whoever waited has been told so.
          }
        });
    return chore;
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
