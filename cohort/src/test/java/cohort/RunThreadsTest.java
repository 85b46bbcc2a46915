package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.internal.settings.Setting;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** However a job of threads ends, it leaves no thread, descriptor or mapping in its JVM. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
class RunThreadsTest {
  private Set<String> before = Set.of();

  @BeforeEach
  void noteWhatIsThere() throws IOException {
    before = resources();
  }

  @AfterEach
  void nothingIsLeft() throws IOException, InterruptedException {
    // A thread outlives its last statement by a moment.
    for (int i = 0; i < 1_000 && !before.containsAll(resources()); i++) {
      Thread.sleep(5);
    }
    assertThat(resources()).isSubsetOf(before);
  }

  private static Set<String> resources() throws IOException {
    Set<String> all = new HashSet<>(Files.readAllLines(Path.of("/proc/self/maps")));
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      all.add(targetOf(descriptor.toPath()));
    }
    all.removeIf(entry -> !entry.contains("cohort-shared"));
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("(rank|cohort)-.*")) {
        all.add(thread.toString());
      }
    }
    return all;
  }

  private static String targetOf(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }

  /** Ranks 1 to 4 each wait in another way for what never comes. */
  private static Mpi.Program whileOthersWait(Mpi.Program rankZero) {
    CountDownLatch started = new CountDownLatch(5);
    return world -> {
      world.send(Buf.of(new byte[100_000]), (world.rank() + 1) % world.size(), 1);
      started.countDown();
      switch (world.rank()) {
        case 0 -> {
          started.await();
          rankZero.run(world);
        }
        case 1 -> world.recv(Buf.EMPTY, 0, 0);
        case 2 -> world.ssend(Buf.of(new byte[2 << 20]), 0, 0);
        case 3 -> new CountDownLatch(1).await();
        default -> {
          while (world.iprobe(0, 0).isEmpty()) {
            Thread.onSpinWait();
          }
        }
      }
    };
  }

  @OnEveryLayout
  void successWithMessagesLeftOver(Layout layout) {
    layout.run(
        4,
        world -> {
          world.isend(Buf.of(new byte[2 << 20]), 0, 0).free();
          assertThat(resources()).anyMatch(entry -> entry.contains("cohort-shared"));
        });
  }

  @OnEveryLayout
  void anExceptionNamesItsRankAndIsTheCause(Layout layout) {
    IOException thrown = new IOException("disk full");
    Mpi.Program program =
        whileOthersWait(
            _ -> {
              throw thrown;
            });
    assertThatThrownBy(() -> layout.run(5, program))
        .isInstanceOf(MpiException.class)
        .hasMessageContainingAll("rank 0", "disk full")
        .cause()
        .isSameAs(thrown);
  }

  @OnEveryLayout
  void abortEndsTheJobButNotTheJvm(Layout layout) {
    Mpi.Program program = whileOthersWait(world -> world.abort(42));
    assertFails(ErrorClass.PROC_ABORTED, () -> layout.run(5, program), "rank-0", "42");
  }

  @OnEveryLayout
  void anInterruptOfTheCallerEndsTheJob(Layout layout) {
    Thread caller = Thread.currentThread();
    Mpi.Program program = whileOthersWait(_ -> caller.interrupt());
    assertFails(ErrorClass.PROC_ABORTED, () -> layout.run(5, program), "interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aRankFailsWhileOthersAreStillStarting() {
    Mpi.Program program =
        world -> {
          if (world.rank() == 1) {
            throw new IllegalStateException("early");
          }
          new CountDownLatch(1).await();
        };
    for (int i = 0; i < 50; i++) {
      assertFails(ErrorClass.PROC_ABORTED, () -> Mpi.runThreads(16, program), "rank 1", "early");
    }
  }

  @OnEveryLayout
  void aBadSettingIsNamed(Layout layout) {
    assertFails(
        ErrorClass.PROC_ABORTED,
        () -> layout.run(2, settings -> settings.with(Setting.SHARED_MEMORY, "lots"), _ -> {}),
        "cohort.shared.memory",
        "lots");
  }

  @Test
  void aBadNumberOfRanksIsRefused() {
    assertFails(ErrorClass.ARG, () -> Mpi.runThreads(0, _ -> {}), "runThreads", "0 ranks");
    assertFails(ErrorClass.ARG, () -> Mpi.runThreads(Integer.MAX_VALUE, _ -> {}), "2147483647");
  }
}
