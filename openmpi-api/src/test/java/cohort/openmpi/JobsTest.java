package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mpi.MPI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs under the launcher, on the classes under test. */
final class JobsTest {
  @TempDir Path folder;

  private record Result(int status, List<String> out, String err) {
    List<String> lines() {
      assertThat(err).as("after %s", out).isEmpty();
      assertThat(status).isZero();
      return out;
    }
  }

  private Result launch(int ranks, Class<?> program, String... args) throws Exception {
    String classPath = System.getProperty("java.class.path");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath));
    command.addAll(
        List.of("-Dlauncher.api=" + classPath, "-Dlauncher.bin=../bin", "cohort.launcher.Mpirun"));
    command.addAll(List.of("-np", "" + ranks, "java", program.getName()));
    command.addAll(List.of(args));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    // The tests may themselves run in a batch job, whose hosts are not theirs to use.
    builder.environment().keySet().removeIf(name -> name.matches("(SLURM|PBS|COHORT)_.*"));
    builder.environment().put("COHORT_NAMES", folder.resolve("names").toString());
    Process launcher = builder.start();
    try {
      assertThat(launcher.waitFor(50, TimeUnit.SECONDS)).as(Files.readString(out)).isTrue();
      return new Result(launcher.exitValue(), Files.readAllLines(out), Files.readString(err));
    } finally {
      launcher.destroy();
    }
  }

  @Test
  void everyCheckPassesOnEveryRank() throws Exception {
    assertThat(launch(Checks.RANKS, Checks.class).lines())
        .isNotEmpty()
        .isEqualTo(Checks.all().stream().map(Method::getName).toList());
  }

  @Test
  void anErrorEndsTheJobWithItsCodeAndPlace() throws Exception {
    Result result = launch(2, Habits.class, "fatal");
    assertThat(result.err).contains("MPI_ERR_RANK", "17", "Habits.main", "ERRORS_RETURN");
    assertThat(result.status).isEqualTo(MPI.ERR_RANK);
  }

  @Test
  void callsOutsideTheJobThrowAndAForgottenSendArrives() throws Exception {
    String before = "MPI is not initialized; [careless]";
    String after = "MPI is finalized; 42";
    assertThat(launch(2, Habits.class, "careless").lines())
        .containsExactlyInAnyOrder(before, before, after, after);
  }

  @Test
  void aJobSpawnsAndMeetsItsChildrenAgainByName() throws Exception {
    assertThat(launch(1, Offspring.class).lines())
        .containsExactly(
            "[0, 0, " + MPI.ERR_SPAWN + "] 1 true 2", MPI.ERR_SPAWN + " " + MPI.ERR_SPAWN);
  }

  @Test
  void aSteadyLoopMakesNoGarbage() throws Exception {
    assertThat(launch(1, SteadyLoop.class).lines()).containsExactly("0 bytes a message");
  }
}
