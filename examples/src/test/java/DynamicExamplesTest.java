import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of dynamic processes as their comments say, and under the check. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class DynamicExamplesTest {
  private final List<Process> started = new ArrayList<>();

  @Parameter boolean checked;
  @TempDir Path folder;

  private Process start(String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("(SLURM|PBS|COHORT)_.*"));
    builder.environment().put("COHORT_NAMES", folder.resolve("names").toString());
    builder.environment().put("COHORT_CHECK", Boolean.toString(checked));
    started.add(builder.start());
    started.getLast().getOutputStream().close();
    return started.getLast();
  }

  private static String outputOf(Process process) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @AfterEach
  void endWhatIsLeft() {
    started.forEach(Process::destroy);
  }

  @Test
  void theFarmGrowsUnderEitherWayToRunASourceFile() throws Exception {
    String answer = "1270607 primes below 20000000 \\(workers: [23]\\)\n";
    assertThat(outputOf(start("../bin/mpirun", "-np", "1", "TaskFarm.java"))).matches(answer);
    assertThat(outputOf(start("../bin/mpijava", "TaskFarm.java"))).matches(answer);
  }

  @Test
  void aClientFindsTheServerByName() throws Exception {
    Process server = start("../bin/mpirun", "-np", "1", "ClientServer.java");
    assertThat(server.inputReader().readLine()).isEqualTo("serving");
    assertThat(outputOf(start("../bin/mpijava", "ClientServer.java", "stop"))).isEqualTo("STOP\n");
    assertThat(outputOf(server)).isEmpty();
  }
}
