package cohort.launcher;

import static cohort.launcher.Run.MPIJAVA;
import static cohort.launcher.Run.MPIRUN;
import static cohort.launcher.Run.mpirun;
import static cohort.launcher.Run.probe;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on one host that go well. */
class MpirunTest {
  @TempDir Path folder;

  @Test
  void programsOfEveryKindShareOneJobAndOneSecret() throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Probe.class.getName());
    manifest
        .getMainAttributes()
        .put(Attributes.Name.CLASS_PATH, Path.of(Run.TEST_CLASSES).toUri().toString());
    new JarOutputStream(Files.newOutputStream(folder.resolve("app.jar")), manifest).close();
    List<String> lines =
        mpirun(
                List.of("-np", 2, "java", probe("facts"), ":"),
                List.of("--wdir", folder, "java", "-jar", "app.jar", "facts", ":"),
                List.of("sh", "-c", "\"$@\"; true", "-", MPIJAVA, probe("facts")))
            .lines();
    Run.assertFacts(lines, 0, 0, 1, 2);
  }

  @Test
  void aSourceFileIsCompiledWithItsNeighboursAndLeavesNothing() throws Exception {
    Path sources = Files.createDirectories(folder.resolve("a/b"));
    Files.writeString(sources.resolve("Part.java"), "package a.b; record Part(String text) {}");
    Files.writeString(
        sources.resolve("Main.java"),
        """
        \ufeffpackage a.b;
        class Before {}
        public class Other {
          void main(String[] args) {
            IO.println(new Part(args[0]) + " " + cohort.ErrorClass.class.getName());
            IO.println(getClass().getProtectionDomain().getCodeSource().getLocation().getPath());
          }
        }
        """);
    List<String> lines = mpirun("-np", 2, sources.resolve("Main.java"), "x").lines();
    String jar = lines.getLast();
    assertThat(lines).hasSize(4).containsOnly("Part[text=x] cohort.ErrorClass", jar);
    assertThat(Path.of(jar)).isAbsolute().doesNotExist();
    assertThat(sources.toFile().list()).containsOnly("Main.java", "Part.java");
  }

  @Test
  void aCompileErrorIsShownOnce() throws Exception {
    Path file = Files.writeString(folder.resolve("Bad.java"), "void main() { int x = \"\"; }");
    Run.Result result = mpirun("-np", 4, "java", "-ea", file);
    result.assertFailed(2, "Bad.java does not compile");
    assertThat(result.err()).containsOnlyOnce("Bad.java:1: error");
  }

  @Test
  void aJvmThatARankStartsIsNoRank() throws Exception {
    assertThat(mpirun("-np", 2, "java", probe("parent")).lines())
        .containsExactlyInAnyOrder("0 of 1", "0 of 1", "0 of 2", "1 of 2");
  }

  @Test
  void jvmOptionsInTheEnvironmentReachOnlyTheRanksAndWin() throws Exception {
    Run.Result result =
        Run.of("env", "JAVA_TOOL_OPTIONS=-XX:+UseG1GC", MPIRUN, "-np", 1, "java", probe("flags"));
    assertThat(result.err()).containsOnlyOnce("Picked up");
    assertThat(result.out()).contains("UseG1GC", "--enable-native-access").doesNotContain("Serial");
  }

  @Test
  void argumentsAndVariablesArriveExactlyInAnyLocale() throws Exception {
    String script =
        """
        odd=$(printf '\\303\\251 "$x" `y` *')
        LC_ALL=C "$0" -np 1 -x "A=$odd" -genv B -np -env C c --transport tcp -iface lo --mca k v \\
          sh -c 'printf "%s\\n" "$@" "$A" $B $C $LC_ALL $COHORT_TRANSPORT $COHORT_INTERFACE' - \\
          "$odd" '' -- @file -np""";
    String odd = "é \"$x\" `y` *";
    assertThat(Run.of("sh", "-c", script, MPIRUN).lines())
        .containsExactly(odd, "", "--", "@file", "-np", odd, "-np", "c", "C", "tcp", "lo");
  }

  @Test
  void linesAreNeitherTornNorLost() throws Exception {
    String script =
        """
        r=$PMI_RANK
        seq -f "$r line %g" 20000; head -c 3000000 /dev/zero | tr '\\0' $r; echo
        seq -f "$r error %g" 20000 >&2; printf "$r end" """;
    List<String> lines =
        Run.of("sh", "-c", "\"$@\" 2>&1", "-", MPIRUN, "-np", 4, "sh", "-c", script).lines();
    assertThat(
            lines.stream().filter(line -> line.matches("\\d (line|error) \\d+")).distinct().count())
        .isEqualTo(4 * 40_000);
    assertThat(lines.stream().filter(line -> line.matches("0+|1+|2+|3+")).map(String::length))
        .containsExactly(3_000_000, 3_000_000, 3_000_000, 3_000_000);
    assertThat(lines.stream().filter(line -> line.matches("\\d end")).count()).isEqualTo(4);
    assertThat(lines.size()).isEqualTo(4 * 40_002);
  }

  @Test
  void binaryDataPassesThroughRankZeroToASlowReader() throws Exception {
    byte[] noise = new byte[100_000];
    new Random(1).nextBytes(noise);
    Path file = Files.write(folder.resolve("noise"), noise);
    String script = "\"$0\" -np 3 cat <\"$1\" | (sleep 2; cmp - \"$1\" && echo same)";
    assertThat(Run.of("sh", "-c", script, MPIRUN, file).lines()).containsExactly("same");
  }

  @Test
  void aPromptShowsBeforeItsAnswer() throws Exception {
    String script = "[ $PMI_RANK = 0 ] || { printf 'Name? '; read name; echo Hello $name; }";
    try (Run run = new Run(MPIRUN, "-np", 2, "--stdin", 1, "-l", "sh", "-c", script)) {
      run.awaitLine("Name? ");
      try (OutputStream keyboard = run.process.getOutputStream()) {
        keyboard.write("Ada\n".getBytes(UTF_8));
      }
      assertThat(run.await().lines()).containsExactly("[1] Name? Hello Ada");
    }
  }

  @Test
  void outputCanBeTaggedAndFiled() throws Exception {
    String script = "echo $OMPI_COMM_WORLD_LOCAL_RANK/$OMPI_COMM_WORLD_SIZE; echo e >&2";
    Run.Result result =
        mpirun("-n", 2, "--tag-output", "--output-filename", folder, "sh", "-c", script);
    assertThat(result.out().lines()).containsOnly("[1,0]<stdout>: 0/2", "[1,1]<stdout>: 1/2");
    assertThat(result.err().lines()).containsOnly("[1,0]<stderr>: e", "[1,1]<stderr>: e");
    assertThat(folder.resolve("1/rank.1/stdout")).hasContent("1/2");
    assertThat(folder.resolve("1/rank.0/stderr")).hasContent("e");
  }

  @Test
  void boundRanksGetACpuEach() throws Exception {
    Run.skipUnless(Runtime.getRuntime().availableProcessors() > 1, "needs two CPUs");
    assertThat(
            mpirun(
                    "-np",
                    2,
                    "--bind-to",
                    "hwthread",
                    "grep",
                    "Cpus_allowed_list",
                    "/proc/self/status")
                .lines())
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("Cpus_allowed_list:\t\\d+"));
  }

  @Test
  void theLauncherListensOnlyOnLoopbackAndShowsNoSecret() throws Exception {
    Run.skipUnless(Run.isInstalled("ss"), "needs ss, from iproute2");
    String script = "echo ticket $COHORT_JOB_TICKET; read _; true";
    try (Run run = new Run(MPIRUN, "-np", 1, "sh", "-c", script)) {
      String secret = run.awaitLine("ticket ").replaceAll(".*,", "");
      assertThat(Run.of("ss", "-Hlnptu").lines())
          .filteredOn(line -> line.contains("pid=" + run.process.pid() + ","))
          .singleElement()
          .matches(line -> line.contains(" 127.0.0.1:"));
      assertThat(run.survivors())
          .hasSizeGreaterThan(1)
          .noneMatch(process -> process.info().commandLine().orElse("").contains(secret));
    }
  }
}
