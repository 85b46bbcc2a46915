package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
  @TempDir Path folder;

  @Test
  void optionsEndAtTheMainClass() throws IOException {
    JavaCommand java = parse("--add-modules", "m", "-classpath", "out", "-ea", "Main", "-cp", "@x");
    assertThat(java.options()).containsExactly("--add-modules", "m", "-ea");
    assertThat(java.classPath()).isEqualTo("out");
    assertThat(java.target()).containsExactly("Main", "-cp", "@x");
  }

  @Test
  void theClassPathDefaultsAsJavasDoes() throws IOException {
    assertThat(parse("Main").classPath()).isEqualTo(".");
    JavaCommand java = JavaCommand.parse(List.of("java", "Main"), Map.of("CLASSPATH", "c"), folder);
    assertThat(java.forRank("lib", 1, Map.of()).classPath()).isEqualTo("lib:c");
  }

  @Test
  void argumentFilesAreReadButDoNotNest() throws IOException {
    Files.writeString(folder.resolve("args"), "# note\r\n-cp \"a b\\\n   c\" -Dx='1\\t2'\n@args");
    JavaCommand java = parse("@args", "Main");
    assertThat(java.classPath()).isEqualTo("a bc");
    assertThat(java.options()).containsExactly("-Dx=1\t2", "@args");
  }

  @Test
  void missingFilesAreNamed() {
    assertThatThrownBy(() -> parse("-jar", "no.jar")).hasMessageEndingWith("no.jar does not exist");
    assertThatThrownBy(() -> parse("@none")).hasMessageContaining("none");
  }

  @Test
  void aShareOfOneCoreGetsTheSerialCollector() {
    assertThat(JvmFlags.forRank(8, 2, false, List.of()))
        .contains("-XX:+UseSerialGC", "-XX:CICompilerCount=2", "-XX:MaxRAMPercentage=10")
        .noneMatch(flag -> flag.contains("NewSize"));
  }

  @Test
  void aLargerShareSizesTheThreads() {
    assertThat(JvmFlags.forRank(4, 32, false, List.of()))
        .contains("-XX:ParallelGCThreads=8", "-XX:ConcGCThreads=2", "-XX:CICompilerCount=4")
        .doesNotContain("-XX:+UseSerialGC");
  }

  @Test
  void theUsersFlagsWin() {
    List<String> users =
        List.of(
            "-XX:+UseZGC",
            "-XX:ConcGCThreads=9",
            "-Xmx1g",
            "-Xms1g",
            "-XX:+UsePerfData",
            "-XX:CompileCommand=help");
    assertThat(JvmFlags.forRank(64, 2, false, users))
        .containsExactly("--enable-native-access=ALL-UNNAMED", "-XX:CICompilerCount=2");
  }

  private JavaCommand parse(String... args) throws IOException {
    List<String> command = new ArrayList<>(List.of(args));
    command.addFirst("java");
    return JavaCommand.parse(command, Map.of(), folder);
  }
}
