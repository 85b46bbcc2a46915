package cohort;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ranks that wait for a long time. */
class IdleTest {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @OnEveryLayout
  void aWaitingRankUsesUnderTwoPercentOfACore(Layout layout) {
    Set<Thread> strangers = Thread.getAllStackTraces().keySet();
    CountDownLatch started = new CountDownLatch(2);
    layout.run(
        2,
        world -> {
          if (world.rank() == 1) {
            started.countDown();
            world.recv(Buf.EMPTY, 0, 0);
            return;
          }
          Request release = world.irecv(Buf.EMPTY, 0, 0);
          CompletableFuture<Double> share =
              CompletableFuture.supplyAsync(
                  () -> leastShareOfACore(strangers, started), task -> new Thread(task).start());
          var _ =
              share.whenComplete(
                  (_, _) -> {
                    world.send(Buf.EMPTY, 0, 0);
                    world.send(Buf.EMPTY, 1, 0);
                  });
          started.countDown();
          release.await();
          assertThat(share.get() / world.size()).isLessThan(0.02);
        });
  }

  /** Noise only adds, so any one quiet second settles it. */
  private static double leastShareOfACore(Set<Thread> strangers, CountDownLatch started) {
    try {
      started.await();
      Set<Thread> job = new HashSet<>(Thread.getAllStackTraces().keySet());
      job.removeAll(strangers);
      job.remove(Thread.currentThread());
      assertThat(job).extracting(Thread::getName).contains("rank-0", "rank-1", "cohort-progress");
      double least = 1;
      for (int second = 0; second < 8 && least >= 0.04; second++) {
        long start = System.nanoTime();
        long before = cpuNanos(job);
        Thread.sleep(1_000);
        least = Math.min(least, (double) (cpuNanos(job) - before) / (System.nanoTime() - start));
      }
      return least;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long cpuNanos(Set<Thread> threads) {
    return threads.stream().mapToLong(thread -> THREADS.getThreadCpuTime(thread.threadId())).sum();
  }

  @OnEveryLayout
  void aWaitIgnoresAnInterruptAndKeepsTheFlag(Layout layout) {
    CompletableFuture<Thread> waiter = new CompletableFuture<>();
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Together.awaitAsleep(waiter.get());
            world.send(Buf.EMPTY, 1, 0);
          } else {
            waiter.complete(Thread.currentThread());
            Thread.currentThread().interrupt();
            world.recv(Buf.EMPTY, 0, 0);
            assertThat(Thread.interrupted()).isTrue();
          }
        });
  }

  /**
   * The background thread leaves an endpoint to its sleeper. By 100 ms that one sleeps until about
   * 570, so a send that had to wait for it would take far longer than any that woke it.
   */
  @OnEveryLayout
  void aSleeperMovesWhatAnotherThreadLeftQueued(Layout layout) {
    long least = Long.MAX_VALUE;
    for (int attempt = 0; attempt < 10 && least > 300; attempt++) {
      least = Math.min(least, millisToAnswerPastASleeper(layout));
    }
    assertThat(least).isLessThanOrEqualTo(300);
  }

  private static long millisToAnswerPastASleeper(Layout layout) {
    long[] nanos = new long[1];
    layout.run(
        2,
        world -> {
          Buf buf = Buf.of(new byte[1 << 20]);
          if (world.rank() == 1) {
            for (int i = 0; i < 4; i++) {
              world.recv(buf, 0, 0);
            }
            world.send(Buf.EMPTY, 0, 0);
            return;
          }
          Thread sleeper = Thread.ofPlatform().daemon().start(() -> world.recv(Buf.EMPTY, 1, 0));
          Together.awaitAsleep(sleeper);
          Thread.sleep(100);
          long start = System.nanoTime();
          for (int i = 0; i < 4; i++) {
            world.isend(buf, 1, 0).free();
          }
          sleeper.join();
          nanos[0] = System.nanoTime() - start;
        });
    return TimeUnit.NANOSECONDS.toMillis(nanos[0]);
  }
}
