package cohort.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How a test class's main method ended in a JVM of its own.
 *
 * @param output standard output and standard error together
 */
public record FreshJvm(int status, String output) {
  /** The JVM gets the given flags and no others. */
  public static FreshJvm run(List<String> flags, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    return runUnder(List.of(), flags, main, arguments);
  }

  /** The same, with the words of a command that starts the JVM. */
  public static FreshJvm runUnder(
      List<String> starter, List<String> flags, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(starter);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile("cohort-test", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(100, TimeUnit.SECONDS)).as("%s ends", main).isTrue();
      return new FreshJvm(process.exitValue(), Files.readString(output));
    } finally {
      process.destroyForcibly();
      Files.delete(output);
    }
  }
}
