package cohort.testing;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ThreadFactory;

/** Runs work on several threads of one rank. */
public final class Together {
  public interface Work {
    void run(int thread) throws Exception;
  }

  private Together() {}

  public static void run(int threads, Work work) throws InterruptedException, ExecutionException {
    run(Thread.ofPlatform().daemon().factory(), threads, work);
  }

  /** Returns when all have returned, or throws as soon as one has thrown. */
  public static void run(ThreadFactory factory, int threads, Work work)
      throws InterruptedException, ExecutionException {
    CompletionService<Integer> ended =
        new ExecutorCompletionService<>(task -> factory.newThread(task).start());
    for (int i = 0; i < threads; i++) {
      int thread = i;
      var _ =
          ended.submit(
              () -> {
                work.run(thread);
                return thread;
              });
    }
    for (int i = 0; i < threads; i++) {
      ended.take().get();
    }
  }

  /** Returns once the thread is parked in a wait, or has ended. */
  public static void awaitAsleep(Thread thread) throws InterruptedException {
    while (thread.getState() != Thread.State.TIMED_WAITING && thread.isAlive()) {
      Thread.sleep(1);
    }
  }
}
