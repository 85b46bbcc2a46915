package cohort.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs with the checkout's commands. */
final class JobsTest {
  private static final Path BIN = Path.of("../bin").toAbsolutePath();
  private static final String CLASSES = System.getProperty("java.class.path");

  @TempDir Path folder;

  private record Result(int status, List<String> out, String err) {
    List<String> lines() {
      assertThat(err).as("after %s", out).isEmpty();
      assertThat(status).isZero();
      return out;
    }

    void assertFailed(String... complaint) {
      assertThat(err).contains(complaint);
      assertThat(status).isNotZero();
    }
  }

  private Result run(String name, String... args) throws Exception {
    List<String> command = new ArrayList<>(List.of(args));
    command.addFirst(BIN.resolve(name).toString());
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(variable -> variable.matches("(SLURM|PBS|COHORT)_.*"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(110, TimeUnit.SECONDS)).as(Files.readString(out)).isTrue();
      return new Result(process.exitValue(), Files.readAllLines(out), Files.readString(err));
    } finally {
      process.destroy();
    }
  }

  private Result habits(String ending) throws Exception {
    return run(
        "mpjrun.sh",
        "-np",
        "2",
        "-Dcolour=red",
        "-cp",
        CLASSES,
        Habits.class.getName(),
        ":",
        "-np",
        ending);
  }

  @Test
  void everyCheckPassesOnEveryRank() throws Exception {
    List<Class<?>> all = List.of(MessageChecks.class, CollectiveChecks.class, StandardChecks.class);
    List<String> args =
        new ArrayList<>(List.of("-np", "" + Checks.RANKS, "-cp", CLASSES, Checks.class.getName()));
    all.forEach(type -> args.add(type.getName()));
    assertThat(run("mpjrun.sh", args.toArray(new String[0])).lines())
        .isNotEmpty()
        .isEqualTo(
            all.stream().flatMap(type -> Checks.of(type).stream()).map(Method::getName).toList());
  }

  @Test
  void mainGetsThreeArgumentsFirstAndMayExitOrForgetToFinalize() throws Exception {
    for (String ending : List.of("exit", "forget")) {
      String line = "true [%d, 2, smpdev, :, -np, %s] [:, -np, %2$s] red";
      assertThat(habits(ending).lines())
          .containsExactlyInAnyOrder(line.formatted(0, ending), line.formatted(1, ending));
    }
  }

  @Test
  void anAbortOrAnErrorFailsTheJob() throws Exception {
    assertThat(habits("abort").status).isEqualTo(7);
    habits("throw").assertFailed("mpi.MPIException", "17", "Habits.main");
  }

  @Test
  void theCheckFindsAnObjectSendThatReliesOnBuffering() throws Exception {
    String habits = Habits.class.getName();
    run("mpjrun.sh", "-np", "2", "-Dcohort.check=true", "-cp", CLASSES, habits, "send")
        .assertFailed("only if it is buffered", "rank 1: Send to rank 0 with tag 6");
  }

  @Test
  void theMachinesFileServesTheClusterDevices() throws Exception {
    String[] args = {
      "-np", "2", "-dev", "niodev", "-dport", "1", "-cp", CLASSES, Habits.class.getName(), "exit"
    };
    run("mpjrun.sh", args).assertFailed("mpjrun: ", "machines", "does not exist");
    Files.writeString(folder.resolve("machines"), "\ufeff# mine\r\nlocalhost\r\n\r\n");
    assertThat(run("mpjrun.sh", args).lines()).hasSize(2);
  }

  @Test
  void badCommandLinesAreExplained() throws Exception {
    run("mpjrun.sh", "-np").assertFailed("-np needs a value");
    run("mpjrun.sh", "-dev", "x", "A").assertFailed("must be multicore");
    run("mpjrun.sh", "Absent").assertFailed("no class Absent", "-cp");
    run("mpirun", "--api", "x", "A").assertFailed("must be openmpi or mpj");
  }

  @Test
  void theWrongDialectNamesTheRightCommand() throws Exception {
    String source =
        "import mpi.*; class %s { public static void main(String[] a) throws Exception { MPI.Init(a); System.out.println(MPI.COMM_WORLD.%s()); MPI.Finalize(); } }";
    Files.writeString(folder.resolve("Express.java"), source.formatted("Express", "Rank"));
    Files.writeString(folder.resolve("Open.java"), source.formatted("Open", "getRank"));
    run("mpijavac", "Express.java").assertFailed("mpijavac --api mpj");
    run("mpijavac", "--api", "mpj", "Open.java").assertFailed("without --api mpj");
    run("mpirun", "-np", "1", "Express.java").assertFailed("run it with mpjrun.sh");
    run("mpjrun.sh", "Open.java").assertFailed("run it with mpirun");
    run("mpijavac", "--api", "mpj", "Express.java").lines();
    run("mpijavac", "Open.java").lines();
    run("mpirun", "-np", "2", "java", "Express").assertFailed("run it with mpjrun.sh");
    run("mpjrun.sh", "Open").assertFailed("run it with mpirun");
    Files.writeString(
        folder.resolve("Front.java"),
        "class Front { public static void main(String[] a) throws Exception { Express.main(a); } }");
    run("mpijavac", "--api", "mpj", "Front.java").lines();
    run("mpijava", "Front").assertFailed("mpijava --api mpj");
    run("mpijava", "Express.java").assertFailed("mpijava --api mpj");
    run("mpijava", "--api", "mpj", "Open").assertFailed("mpijava, without --api mpj");
    assertThat(run("mpijava", "--api", "mpj", "Express").lines()).containsExactly("0");
    assertThat(run("mpirun", "--api", "mpj", "-np", "2", "Express.java").lines())
        .containsExactlyInAnyOrder("0", "1");
  }
}
