package cohort.debugging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.Info;
import cohort.LockType;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Op;
import cohort.Pending;
import cohort.Request;
import cohort.Window;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.testing.Child;
import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HangTest {
  /** Several times what the report needs, with the delay below. */
  private static final Duration LONG = Duration.ofMillis(700);

  private static Settings quick(Settings settings) {
    return settings.with(Setting.HANG_DELAY, 0.1);
  }

  private static Buf one() {
    return Buf.of(new int[1]);
  }

  private static String report(Layout layout, int ranks, Mpi.Program program) throws Exception {
    return report(layout, ranks, HangTest::quick, program);
  }

  /** Runs a job until its report is out, and checks that the report has not ended it. */
  private static String report(
      Layout layout, int ranks, UnaryOperator<Settings> change, Mpi.Program program)
      throws Exception {
    try (Complaints complaints = new Complaints()) {
      CompletableFuture<String> end = new CompletableFuture<>();
      Runnable job =
          () -> {
            try {
              layout.run(ranks, change, program);
              end.complete("success");
            } catch (MpiException e) {
              end.complete(e.getMessage());
            }
          };
      Thread runner = new Thread(job);
      CountDownLatch printed = new CountDownLatch(1);
      PrintStream collector = System.err;
      System.setErr(
          new PrintStream(collector) {
            @Override
            public void println(String text) {
              collector.println(text);
              printed.countDown();
            }
          });
      runner.start();
      try {
        assertThat(printed.await(40, TimeUnit.SECONDS)).as("a report, not %s", end).isTrue();
        assertThat(runner.join(LONG.dividedBy(2))).isFalse();
      } finally {
        runner.interrupt();
      }
      assertThat(end.get()).contains("interrupted");
      assertThat(complaints.text()).containsOnlyOnce("the job hangs");
      return complaints.text();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRingOfReceivesIsOneLineAndACycle(Layout layout) throws Exception {
    assertThat(report(layout, 4, world -> world.recv(one(), (world.rank() + 1) % 4, 7)))
        .containsPattern(
            "ranks 0-3: recv from its rank \\+ 1 with tag 7 on MPI_COMM_WORLD, at HangTest.java:\\d+\n")
        .contains("cycle: 0 -> 1 -> 2 -> 3 -> 0");
  }

  @Test
  void namesNearMissesAndCollectives() throws Exception {
    String report =
        report(
            Layout.THREADS,
            4,
            world -> {
              Comm other = world.dup();
              if (world.rank() == 0) {
                Request.awaitAll(world.irecv(one(), 1, 5), world.irecv(one(), 2, 6));
              } else if (world.rank() == 1) {
                world.send(one(), 0, 4);
              } else if (world.rank() == 2) {
                other.send(one(), 0, 6);
              }
              world.barrier();
            });
    assertThat(report)
        .contains(
            "rank 0: awaitAll from rank 1 with tag 5 on MPI_COMM_WORLD; from rank 2 with tag 6",
            "ranks 1-3: barrier on MPI_COMM_WORLD",
            "rank 0 holds a message of 4 bytes from rank 1 with tag 4, but wants another tag",
            "from rank 2 with tag 6, but wants another communicator");
  }

  @Test
  void aWaitThatALiveRankCouldEndIsOnlyReported() throws Exception {
    String report =
        report(
            Layout.THREADS,
            3,
            world -> {
              if (world.rank() < 2) {
                Request.awaitAny(world.irecv(one(), 2, 0), world.irecv(one(), Comm.ANY_SOURCE, 1));
              }
            });
    assertThat(report).contains("ranks 0-1: awaitAny", "rank 2: finalized");
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "PROCESSES", "TCP"})
  void aWaitForAFinalizedRankEndsTheJob(Layout layout) {
    Mpi.Program program =
        world -> {
          if (world.rank() != 1) {
            world.allreduce(Buf.of(new int[100]), Op.SUM);
          }
        };
    assertThatThrownBy(() -> layout.run(3, HangTest::quick, program))
        .hasMessageContainingAll(
            "cannot go on", "waits for rank 1, which has finalized", "ranks 0,2: allreduce");
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "PROCESSES"})
  void locksTakenInOppositeOrdersAreReported(Layout layout) throws Exception {
    Mpi.Program program =
        world -> {
          Window window = world.allocateWindow(8);
          window.lock(LockType.EXCLUSIVE, world.rank());
          world.barrier();
          window.lock(LockType.EXCLUSIVE, 1 - world.rank());
        };
    assertThat(report(layout, 2, program))
        .contains("rank 0: lock of rank 1 on a window, at HangTest", "rank 1: lock of rank 0");
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "TCP"})
  void aFenceIsReportedAsAFence(Layout layout) throws Exception {
    Mpi.Program program =
        world -> {
          Window window = world.allocateWindow(8);
          if (world.rank() == 0) {
            window.fence();
          } else {
            world.recv(one(), 0, 7);
          }
        };
    assertThat(report(layout, 2, program))
        .contains("rank 0: fence on a window, at HangTest", "cycle: 0 -> 1 -> 0")
        .doesNotContain("barrier");
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void survivorsThatWaitForEachOtherAreReported(Layout layout) throws Exception {
    Mpi.Program program =
        world -> {
          Mortal.kill(world, 0);
          if (world.rank() > 1) {
            world.recv(one(), 5 - world.rank(), 7);
          }
        };
    assertThat(
            report(layout, 4, usual -> quick(usual).with(Setting.FAULT_TOLERANCE, "ulfm"), program))
        .contains("rank 0: dead", "rank 1: finalized", "cycle: 2 -> 3 -> 2");
  }

  /** Each child waits for an object from its parent. */
  private static Comm spawnTwo(Comm parents) {
    String options = "-XX:TieredStopAtLevel=1 -Dcohort.hang.delay=0.1";
    return parents.spawn(Child.doing("echo").times(2).with("jvm_options", options), 0).comm();
  }

  @Test
  void aParentAndItsChildrenAreReportedAsOne() throws Exception {
    Mpi.Program program =
        world -> {
          Comm alone = world.split(world.rank(), 0);
          if (world.rank() == 1) {
            spawnTwo(alone).recv(one(), 1, 7);
          }
          world.barrier();
        };
    assertThat(report(Layout.PROCESSES, 2, program))
        .contains(
            "rank 0: barrier",
            "rank 1: recv from rank 3 (there 1) with tag 7",
            "ranks 2-3: recvObject from rank 1 (there 0) with tag 0 on MPI_COMM_PARENT",
            "cycle: 1 -> 3 -> 1",
            "ranks 2-3 here: ranks 0-1 of a spawned job");
  }

  @Test
  void aWaitForAFinalizedParentEndsBothJobs() {
    assertThatThrownBy(() -> Layout.THREADS.run(1, HangTest::quick, HangTest::spawnTwo))
        .hasMessageContainingAll("cannot go on", "rank 1 waits for rank 0, which has finalized");
  }

  @Test
  void aServerThatAwaitsClientsIsLeftAlone() {
    Mpi.Program program =
        world -> {
          String port = world.session().openPort();
          Pending<Comm> client = world.iaccept(port, Info.of("timeout", "0.7"), 0);
          assertThatThrownBy(client::await).isInstanceOf(MpiException.class);
        };
    assertThat(Complaints.during(() -> Layout.THREADS.run(1, HangTest::quick, program))).isEmpty();
  }

  @Test
  void aTimerOnlyPutsTheReportOffAndKeepsTheJobAlive() throws Exception {
    Mpi.Program program =
        world -> {
          Timer timer = new Timer("alarm");
          try {
            if (world.rank() == 0) {
              timer.schedule(
                  new TimerTask() {
                    @Override
                    public void run() {}
                  },
                  Duration.ofHours(1).toMillis());
              world.recv(one(), 1, 7);
            }
          } finally {
            timer.cancel();
          }
        };
    assertThat(report(Layout.PROCESSES, 2, program))
        .contains(
            "unless a timer", "rank 0: its thread alarm waits for a timer", "rank 1: finalized");
  }

  /** What rank 0 does before it sends to the rank that waits for it. */
  enum Work {
    COMPUTES,
    SLEEPS,
    WAITS_FOR_ITS_THREAD,
    WAITS_FOR_A_TIMER,
    WAITS_FOR_A_VIRTUAL_THREAD,
    WAITS_FOR_THE_COMMON_POOL,
    TRICKLES
  }

  private static void compute() {
    for (long end = System.nanoTime() + LONG.toNanos(); end - System.nanoTime() > 0; ) {
      Thread.onSpinWait();
    }
  }

  @ParameterizedTest
  @EnumSource
  @SuppressWarnings("FutureReturnValueIgnored") // The receive waits for each task.
  void aHealthyJobIsLeftAlone(Work work) {
    Mpi.Program program =
        world -> {
          if (world.rank() == 1) {
            while (world.recv(one(), 0, Comm.ANY_TAG).tag() != 0) {
              world.send(one(), 0, 1);
            }
          } else if (world.rank() == 0) {
            Runnable wake = () -> world.send(one(), 0, 9);
            Runnable computeAndWake =
                () -> {
                  compute();
                  wake.run();
                };
            Request woken = world.irecv(one(), 0, 9);
            try (var timer = Executors.newSingleThreadScheduledExecutor()) {
              switch (work) {
                case COMPUTES -> computeAndWake.run();
                case SLEEPS -> {
                  Thread.sleep(LONG);
                  wake.run();
                }
                case WAITS_FOR_ITS_THREAD -> new Thread(computeAndWake).start();
                case WAITS_FOR_A_TIMER ->
                    timer.schedule(wake, LONG.toMillis(), TimeUnit.MILLISECONDS);
                case WAITS_FOR_A_VIRTUAL_THREAD ->
                    Thread.startVirtualThread(
                        () -> {
                          LockSupport.parkNanos(LONG.toNanos());
                          computeAndWake.run();
                        });
                case WAITS_FOR_THE_COMMON_POOL -> CompletableFuture.runAsync(computeAndWake);
                case TRICKLES -> {
                  for (long end = System.nanoTime() + LONG.toNanos();
                      end - System.nanoTime() > 0; ) {
                    world.sendrecv(one(), 1, 1, one(), 1, 1);
                  }
                  wake.run();
                }
              }
              woken.await();
            }
            world.send(one(), 1, 0);
          }
        };
    // A timer is given six delays, which must be well beyond its time.
    UnaryOperator<Settings> change = usual -> usual.with(Setting.HANG_DELAY, 0.3);
    assertThat(Complaints.during(() -> Layout.THREADS.run(3, change, program))).isEmpty();
  }
}
