package cohort.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs programs for a test, in its folder. */
record Commands(Path folder) {
  /** Whether the command exists and succeeds. */
  boolean works(String... command) throws InterruptedException {
    try {
      return run(command) == 0;
    } catch (IOException missing) {
      return false;
    }
  }

  void check(String... command) throws IOException, InterruptedException {
    assertThat(run(command)).as(Files.readString(folder.resolve("output"))).isZero();
  }

  private int run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(SLURM|PBS|COHORT|LC)_.*|LANG.*"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(50, TimeUnit.SECONDS)).as("%s ends", command[0]).isTrue();
      return process.exitValue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
