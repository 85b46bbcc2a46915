import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** Runs a source file as a user does. */
final class Launched {
  private Launched() {}

  /** The output of a job of four ranks that must succeed. */
  static String output(Path source, Path directory) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(absolute(Path.of("../bin/mpirun")), "-np", "4", absolute(source))
            .directory(directory.toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("(SLURM|PBS|COHORT)_.*"));
    Process mpirun = builder.start();
    try {
      mpirun.getOutputStream().close();
      String output = new String(mpirun.getInputStream().readAllBytes(), UTF_8);
      assertThat(mpirun.waitFor()).as(output).isZero();
      return output;
    } finally {
      mpirun.destroy();
    }
  }

  private static String absolute(Path path) {
    return path.toAbsolutePath().toString();
  }
}
