package cohort.launcher;

import static cohort.launcher.Run.mpirun;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Broken programs under the launcher. */
class DebuggingTest {
  private static final List<String> QUICK = List.of("-x", "COHORT_HANG_DELAY=0.1");

  static final class Program {
    private Program() {}

    public static void main(String[] args) throws Exception {
      try (Session session = Mpi.init()) {
        Comm world = session.world();
        int other = 1 - world.rank();
        switch (args[0] + " " + world.rank()) {
          case "cycle 0", "cycle 1", "exit 0", "input 1" -> world.recv(Buf.EMPTY, other, 7);
          case "exit 1" -> {
            session.close();
            System.exit(1);
          }
          case "input 0" -> world.send(Buf.of(System.in.readAllBytes()), other, 7);
          case "lost 0" -> world.isend(Buf.EMPTY, other, 7);
          default -> {}
        }
        world.barrier();
      }
    }
  }

  private static List<Object> job(String name, String... flags) {
    return List.of(
        "-np", 2, "java", List.of(flags), "-cp", Run.TEST_CLASSES, Program.class.getName(), name);
  }

  @Test
  void aCycleIsReportedOnceAndAgainOnASignal() throws Exception {
    try (Run run = new Run("sh", "-c", "exec \"$@\" 2>&1", "sh", Run.MPIRUN, QUICK, job("cycle"))) {
      run.awaitLine("  cycle: 0 -> 1 -> 0");
      run.process.toHandle().destroy();
      assertThat(run.await().out())
          .containsOnlyOnce("mpirun: the job hangs")
          .containsPattern(
              "by a signal.*\n  rank 0: recv from rank 1 with tag 7 on MPI_COMM_WORLD, at DebuggingTest.java:\\d+\n");
    }
  }

  @Test
  void aWaitForARankAtItsExitEndsTheJob() throws Exception {
    mpirun(QUICK, job("exit"))
        .assertFailed(1, "rank 0 waits for rank 1, which has finalized", "rank 0: recv");
  }

  @Test
  void aRankThatReadsInputIsNoHangButATimeoutShowsIt() throws Exception {
    Run.Result result = readUntilTimeout(4);
    if (!result.err().contains("rank 1: recv")) {
      // On a crowded machine the ranks may not have come that far.
      result = readUntilTimeout(30);
    }
    result.assertFailed(110, "rank 0: running, at DebuggingTest.java:", "rank 1: recv from rank 0");
    assertThat(result.err()).doesNotContain("hangs");
  }

  private static Run.Result readUntilTimeout(int seconds) throws Exception {
    try (Run run = new Run(Run.MPIRUN, QUICK, "--timeout", seconds, job("input"))) {
      return run.await();
    }
  }

  @Test
  void allToolsWorkTogether(@TempDir Path folder) throws Exception {
    Path trace = folder.resolve("run.json");
    mpirun("--check", "--profile", "--trace", trace, job("lost"))
        .assertFailed(0, "profile of 2 ranks", "never completed: rank 0's isend", "never received");
    assertThat(Files.readString(trace)).contains("\"isend\",\"pid\":1", "\"barrier\",\"pid\":2");
  }

  @Test
  void aNormalStartLoadsNoTool() throws Exception {
    assertThat(mpirun(job("healthy", "-Xlog:class+load")).out())
        .contains("cohort.internal.tools.Lookout")
        .doesNotContain(" jdk.jfr.", " java.lang.management.", "Toolbox", "Interceptor");
  }

  @Test
  void oneRankCanHaveTheDebugAgent() throws Exception {
    String agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=localhost:0";
    List<String> program = List.of("-cp", Run.TEST_CLASSES, Program.class.getName(), "healthy");
    assertThat(mpirun("-np", 1, "java", program, ":", "-np", 1, "java", agent, program).lines())
        .singleElement()
        .asString()
        .startsWith("Listening for transport dt_socket");
  }

  @Test
  void infoShowsSettingsAndFastPaths() throws Exception {
    assertThat(mpirun("--transport", "tcp", "--info").lines())
        .anyMatch(line -> line.startsWith("* cohort.transport=tcp"))
        .anyMatch(line -> line.startsWith("  off  shared memory"))
        .anyMatch(line -> line.startsWith("  on   native calls"));
  }

  @Test
  void badOptionsAreRefusedBeforeAnyRankStarts() throws Exception {
    mpirun("-x", "COHORT_PROFIL=true", "true").assertFailed(2, "did you mean COHORT_PROFILE?");
    mpirun("--trace", "Pi.java", "4").assertFailed(2, "would overwrite");
  }
}
