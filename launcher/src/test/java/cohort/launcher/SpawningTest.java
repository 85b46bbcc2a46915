package cohort.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spawning under the launcher and from a plain JVM. Each run checks that no process is left. */
class SpawningTest {
  private static final List<Object> JAVA =
      List.of(
          Path.of(System.getProperty("java.home"), "bin", "java"),
          "-cp",
          System.getProperty("java.class.path"),
          Parent.class.getName());

  @Test
  void softFillsTheUniverseAndDisconnectedChildrenAreStillHeard() throws Exception {
    String child = "child in a universe of 6";
    assertThat(Run.mpirun("-np", 1, "-usize", 6, "java", Parent.doing("soft")).lines())
        .containsExactlyInAnyOrder(
            "4 started: [0, 0, 0, 0, 53, 53, 53, 53]", child, child, child, child);
  }

  @Test
  void detachedChildrenOutliveEvenAFailedJob(@TempDir Path folder) throws Exception {
    try (Run run = new Run(Run.MPIRUN, "-np", 1, "java", Parent.doing("detach", folder))) {
      assertThat(run.process.waitFor()).isEqualTo(5);
      Files.createFile(folder.resolve("go"));
      run.await();
      assertThat(folder.resolve("sum0")).hasContent("2");
      assertThat(folder.resolve("sum1")).hasContent("2");
    }
  }

  @Test
  void waitingAndAttachedChildrenEndWithAKilledParent() throws Exception {
    try (Run run = new Run(JAVA, "die")) {
      run.awaitLine("spawned");
      run.process.toHandle().destroyForcibly();
      assertThat(run.await().status()).isEqualTo(137);
    }
  }

  @Test
  void anExceptionOnEitherSideEndsBoth() throws Exception {
    Run.of(JAVA, "throw").assertFailed(1, "the parent gives up");
    Run.mpirun("-np", 2, "java", Parent.doing("mourn"))
        .assertFailed(1, "a connected job has ended", "the child gives up");
  }
}
