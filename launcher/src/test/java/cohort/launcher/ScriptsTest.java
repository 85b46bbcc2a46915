package cohort.launcher;

import static cohort.launcher.Run.MPIJAVA;
import static cohort.launcher.Run.ROOT;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.job.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"mpirun", "mpiexec", "mpijava", "mpijavac", "mpjrun.sh", "mpicache"})
  void everyCommandExplainsItself(String name) throws Exception {
    Path command = ROOT.resolve("bin").resolve(name);
    assertThat(Run.of(command, "--help").lines().getFirst()).startsWith("Usage: mp");
    assertThat(Run.of(command, "--version").lines().getFirst())
        .contains("(Cohort) " + Version.NUMBER);
  }

  @Test
  void theVersionIsTheBuilds() throws IOException {
    assertThat(Files.readString(ROOT.resolve("pom.xml")))
        .containsPattern("cohort-parent</artifactId>\\s*<version>" + Version.NUMBER + "<");
  }

  @Test
  void aMovedInstallationRunsThroughALinkWhateverJavaHomeSays() throws Exception {
    assertThat(Run.of(MPIJAVA, probe("hello")).lines()).containsExactly("0 of 1");
    Path home = Files.createDirectory(folder.resolve("my cohort"));
    Run.of("cp", "-a", ROOT.resolve("bin"), ROOT.resolve("target/lib"), home).lines();
    Path link = Files.createSymbolicLink(folder.resolve("run"), Path.of("my cohort/bin/mpiexec"));
    Path oldJdk = folder.resolve("old");
    executable(oldJdk.resolve("bin/javac"), "exit 1");
    executable(oldJdk.resolve("bin/java"), "exit 1");
    Files.writeString(oldJdk.resolve("release"), "JAVA_VERSION=\"17.0.2\"\n");
    String path =
        "PATH=" + oldJdk + "/bin:" + System.getProperty("java.home") + "/bin:/usr/bin:/bin";
    assertThat(
            Run.of("env", "JAVA_HOME=" + oldJdk, path, link, "-np", 2, "java", probe("hello"))
                .lines())
        .containsExactlyInAnyOrder("0 of 2", "1 of 2");
  }

  @Test
  void mpijavacKeepsTheUsersClassPath() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("A b.java"),
            "package cohort.launcher; class A { Probe mine; cohort.ErrorClass cohorts; }");
    Run.of(ROOT.resolve("bin/mpijavac"), "-cp", Run.TEST_CLASSES, "-d", folder, source).lines();
    assertThat(folder.resolve("cohort/launcher/A.class")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpirun", "test"})
  void withNoJdkItSaysSoInOneLine(String name) throws Exception {
    try (Machine machine = new Machine("bare", folder)) {
      machine.hideJdks();
      Run.Result result = Run.of(machine.enter(), ROOT.resolve("bin").resolve(name), "--version");
      result.assertFailed(2, name + ": Cohort needs a JDK 25");
      assertThat(result.err()).hasLineCount(1);
    }
  }

  @Test
  void aCheckoutIsBuiltOnceAndAgainAfterAChange() throws Exception {
    Run.mpirun("--version").lines();
    Path checkout = folder.resolve("a checkout");
    for (String module : List.of("", "cohort", "launcher")) {
      Files.createDirectories(checkout.resolve(module).resolve("src/main"));
      Files.createFile(checkout.resolve(module).resolve("pom.xml"));
    }
    Path source = Files.createFile(checkout.resolve("cohort/src/main/A.java"));
    Run.of("cp", "-a", ROOT.resolve("bin"), checkout).lines();
    executable(
        folder.resolve("mvn"),
        """
        echo noise; echo >>builds; [ ! -e broken ] || exit 1
        mkdir -p cohort/target/commands launcher/target/commands/dependency
        for m in cohort launcher; do cp "$JARS/$m.jar" $m/target/commands; done
        cp "$JARS/picocli.jar" launcher/target/commands/dependency""");
    List<Object> version =
        List.of(
            "env",
            "PATH=" + folder + ":" + System.getenv("PATH"),
            "JARS=" + ROOT.resolve("target/lib"),
            checkout.resolve("bin/mpirun"),
            "--version");
    assertThat(Run.of("sh", "-c", "\"$@\" & \"$@\" & \"$@\"; wait", "-", version).lines())
        .hasSize(3);
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);

    Files.delete(source);
    assertThat(Run.of(version).lines()).hasSize(1);
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);

    Files.createFile(checkout.resolve("broken"));
    Files.writeString(checkout.resolve("pom.xml"), "changed");
    Run.of(version).assertFailed(2, "noise", "the build of " + checkout + " failed");
  }

  static void executable(Path file, String script) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }
}
