package cohort.launcher;

import static cohort.launcher.Run.MPIJAVA;
import static cohort.launcher.Run.MPIRUN;
import static cohort.launcher.Run.mpirun;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way for a job to end badly. {@link Run#await} checks that no process is left. */
class FailureTest {
  /** Never joins, ignores polite signals, and has an orphan and a child with no environment. */
  private static final String STUBBORN =
      """
      trap '' INT TERM
      (setsid sleep 600 &)
      env -i LAUNCHER_TEST_RUN=$LAUNCHER_TEST_RUN sleep 600 &
      echo stubborn; wait""";

  @ParameterizedTest
  @CsvSource({
    "abort, 7, 7, rank 1 aborted the job",
    "abort, 256, 1, rank 1 aborted the job",
    "exit, 0, 1, rank 1 exited with status 0 without finalizing",
    "halt, 3, 3, rank 1 exited with status 3 without finalizing"
  })
  void theFirstFailureIsNamed(String how, int code, int status, String message) throws Exception {
    Run.Result result = mpirun("-np", 3, "java", probe(how, code));
    result.assertFailed(status, "mpirun: " + message);
    assertThat(result.err()).hasLineCount(1);
  }

  @Test
  void anUncaughtExceptionIsShownWithItsTrace() throws Exception {
    mpirun("-np", 3, "java", probe("throw", 0))
        .assertFailed(1, "mpirun: rank 1", "IllegalStateException: out of cheese", "Probe.fail(");
  }

  @Test
  void aRankThatDiesUnderALingeringWrapperEndsTheJob() throws Exception {
    mpirun("-np", 2, "sh", "-c", "\"$@\"; sleep 600", "-", MPIJAVA, probe("halt", 0))
        .assertFailed(1, "rank 1 ended without finalizing");
  }

  @Test
  void aRankThatNeverJoinsDoesNotLeaveOthersWaiting() throws Exception {
    mpirun("java", probe("hello"), ":", "true").assertFailed(1, "rank 1 exited without joining");
  }

  @Test
  void whatCannotStartIsNamed() throws Exception {
    mpirun("sleep", 600, ":", "no-such-command").assertFailed(127, "rank 1", "no-such-command");
    mpirun("--wdir", "/no/such", "true").assertFailed(127, "/no/such does not exist");
    mpirun("-np", 2, "java", "NoSuchClass").assertFailed(1, "main class NoSuchClass", "status 1");
  }

  @Test
  void aKilledRankEndsTheOthersAndItsOwnChild() throws Exception {
    try (Run run = new Run(MPIRUN, "-np", 2, "java", probe("hang"))) {
      run.awaitLine("ready 0 ");
      ProcessHandle.of(Long.parseLong(run.awaitLine("ready 1 "))).orElseThrow().destroyForcibly();
      run.await().assertFailed(137, "mpirun: rank 1 was killed by signal 9 (SIGKILL)");
    }
  }

  /** A minus sign addresses the launcher's whole process group, as a terminal does. */
  @ParameterizedTest
  @CsvSource({"INT, -, 130", "TERM, '', 143", "KILL, '', 137", "KILL, -, 137"})
  void aSignalToTheLauncherLeavesNothing(
      String signal, String group, int status, @TempDir Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Wait.java"),
            """
            void main() throws Exception {
              IO.println("jar " + getClass().getProtectionDomain().getCodeSource().getLocation().getPath());
              Thread.sleep(600_000);
            }""");
    List<String> likeATerminal = List.of("setsid", "env", "--default-signal=INT");
    try (Run run = new Run(likeATerminal, MPIRUN, source, ":", "sh", "-c", STUBBORN)) {
      run.awaitLine("stubborn");
      Path jar = Path.of(run.awaitLine("jar "));
      assertThat(jar).exists();
      Run.of("kill", "-s", signal, "--", group + run.process.pid());
      run.await().assertFailed(status, signal.equals("KILL") ? "" : "interrupted by a signal");
      assertThat(jar).doesNotExist();
    }
  }

  @Test
  void aTimeoutEndsTheJob() throws Exception {
    mpirun("--timeout", 1, "sh", "-c", STUBBORN).assertFailed(110, "--timeout of 1 s");
  }

  @Test
  void aClosedOutputEndsTheJob() throws Exception {
    Run.Result result = Run.of("sh", "-c", "\"$0\" -np 2 yes | head -n 1", MPIRUN);
    assertThat(result.out()).isEqualTo("y\n");
    assertThat(result.err()).contains("cannot write the job's output");
  }

  @ParameterizedTest
  @CsvSource({
    "SLURM_STEP_NUM_TASKS=4, one of 4",
    "OMPI_COMM_WORLD_SIZE=2, one of 2",
    "PMI_FD=1, cannot find the others"
  })
  void oneOfManyThatCannotFindTheOthersSaysSo(String variable, String message) throws Exception {
    Run.of("env", variable, MPIJAVA, probe("hello"))
        .assertFailed(1, variable.split("=", 2)[0], message);
  }
}
