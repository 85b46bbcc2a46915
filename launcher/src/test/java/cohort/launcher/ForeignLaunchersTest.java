package cohort.launcher;

import static cohort.launcher.Run.MPIJAVA;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Under the real launchers of MPICH and Open MPI, kept from any network. */
@ParameterizedClass
@ValueSource(
    strings = {
      "mpiexec.hydra -hosts 127.0.0.1",
      "mpiexec.hydra -hosts 127.0.0.1 -pmi-port",
      "mpirun.openmpi --allow-run-as-root --oversubscribe"
    })
class ForeignLaunchersTest {
  @Parameter String command;
  private Machine machine;
  private List<Object> launcher;

  @BeforeEach
  void boot(@TempDir Path folder) throws Exception {
    List<String> words = List.of(command.split(" "));
    Run.skipUnless(Run.isInstalled(words.getFirst()), "needs " + words.getFirst());
    machine = new Machine("head", folder);
    machine.wire();
    launcher = List.of(machine.enter(), words);
  }

  @AfterEach
  void shutDown() {
    if (machine != null) {
      machine.close();
    }
  }

  @Test
  void ranksSpawn() throws Exception {
    assertThat(Run.of(launcher, "-n", 2, MPIJAVA, Parent.doing("sum", "localhost")).lines())
        .containsExactly("[head, head, head, head]");
  }

  @Test
  void ranksFindEachOtherAndShareASecret() throws Exception {
    List<Object> program = List.of(MPIJAVA, probe("facts"));
    Run.assertFacts(Run.of(launcher, "-n", 2, program, ":", "-n", 1, program).lines(), 0, 0, 1);
  }

  @Test
  void ranksTalkOverTcp() throws Exception {
    assertThat(
            Run.of("env", "COHORT_TRANSPORT=tcp", launcher, "-n", 2, MPIJAVA, probe("hello"))
                .lines())
        .containsExactlyInAnyOrder("0 of 2", "1 of 2");
  }

  @Test
  void abortEndsTheJobWithItsStatus() throws Exception {
    Run.of(launcher, "-n", 2, MPIJAVA, probe("abort", 7)).assertFailed(7, "rank 1 aborted the job");
  }

  @Test
  void aWaitForAFinalizedRankIsExplained() throws Exception {
    List<Object> program =
        List.of("-cp", Run.TEST_CLASSES, DebuggingTest.Program.class.getName(), "exit");
    Run.of("env", "COHORT_HANG_DELAY=0.1", launcher, "-n", 2, MPIJAVA, program)
        .assertFailed(1, "rank 0 waits for rank 1, which has finalized", "rank 0: recv");
  }

  @Test
  void aJvmThatARankStartsIsNoRank() throws Exception {
    assertThat(Run.of(launcher, "-n", 2, MPIJAVA, probe("parent")).lines())
        .containsExactlyInAnyOrder("0 of 1", "0 of 1", "0 of 2", "1 of 2");
  }
}
