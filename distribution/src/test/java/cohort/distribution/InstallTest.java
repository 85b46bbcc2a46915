package cohort.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Installs Cohort in each way that the manual gives, and runs a job. */
final class InstallTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final Path JAVA = JDK.resolve("bin/java");
  private static final String VERSION = System.getProperty("version");
  private static final List<String> MODULES =
      List.of("cohort", "launcher", "openmpi-api", "mpj-api", "junit");
  private static final String SUM =
      """
      public class Sum {
        public static void main(String[] args) {
          cohort.Mpi.Program program = world -> {
            int sum = world.allreduce(world.rank() + 1, cohort.Op.SUM);
            if (world.rank() == 0) System.out.println(sum);
          };
          if (args.length == 1) cohort.Mpi.runThreads(4, program); else cohort.Mpi.run(program);
        }
      }""";

  @TempDir Path folder;
  private Path home;

  @BeforeEach
  void unpack() throws Exception {
    run("tar", "xzf", ROOT.resolve("target/cohort-" + VERSION + ".tar.gz"));
    home = Files.move(folder.resolve("cohort-" + VERSION), folder.resolve("my cohort"));
    Files.writeString(folder.resolve("Sum.java"), SUM);
  }

  /** The lines of a command, which must succeed. Warnings are among them. */
  private List<String> run(Object... words) throws Exception {
    Path out = folder.resolve("out");
    ProcessBuilder builder = new ProcessBuilder(Stream.of(words).map(Object::toString).toList());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(out.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(SLURM|PBS|COHORT)_.*"));
    builder.environment().put("JAVA_HOME", JDK.toString());
    Process process = builder.start();
    try {
      assertThat(process.waitFor(280, TimeUnit.SECONDS)).as(Files.readString(out)).isTrue();
      assertThat(process.exitValue()).as(Files.readString(out)).isZero();
      return Files.readAllLines(out);
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private static String artifact(String module) {
    return module.equals("cohort") ? module : "cohort-" + module;
  }

  private static Path jar(String module, String classifier) {
    return ROOT.resolve(module, "target", artifact(module) + "-" + VERSION + classifier + ".jar");
  }

  @Test
  void theTarballRunsThroughALinkWithoutMavenAndGetsItsCaches() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("run"), Path.of("my cohort/bin/mpiexec"));
    Path maven = Files.createSymbolicLink(folder.resolve("mvn"), Path.of("/bin/false"));
    String path = "PATH=" + maven.getParent() + ":" + System.getenv("PATH");
    assertThat(run("env", path, link, "-np", 3, "Sum.java")).containsExactly("6");
    assertThat(run(home.resolve("bin/mpicache"))).isEmpty();
    for (String api : List.of("openmpi", "mpj")) {
      assertThat(run(link, "--api", api, "-np", 1, "java", "-Xlog:class+load:" + api, "Sum.java"))
          .containsExactly("1");
      assertThat(folder.resolve(api)).content().contains("cohort.Mpi source: shared objects file");
    }
  }

  @Test
  void theJarsServeWithoutAShell() throws Exception {
    assertThat(run(JAVA, "-jar", home.resolve("lib/launcher.jar"), "-np", 2, "Sum.java"))
        .containsExactly("3");
    Files.writeString(
        folder.resolve("Old.java"),
        "class Old { public static void main(String[] a) { mpi.MPI.Init(a); System.out.println(a[0] + mpi.MPI.COMM_WORLD.Size()); mpi.MPI.Finalize(); } }");
    assertThat(run(JDK.resolve("bin/javac"), "-cp", home.resolve("lib/mpj.jar"), "Old.java"))
        .isEmpty();
    assertThat(run(JAVA, "-jar", home.resolve("lib/starter.jar"), "-np", 2, "Old"))
        .containsExactlyInAnyOrder("02", "12");
  }

  @Test
  @Timeout(300)
  void aCloneBuildsItselfAndRuns() throws Exception {
    Assumptions.assumeTrue(Files.exists(ROOT.resolve(".git")), "this is no git checkout");
    run("git", "clone", "-q", "--depth=1", ROOT.toUri(), "a clone");
    assertThat(run(folder.resolve("a clone/bin/mpirun"), "-np", 2, "Sum.java"))
        .containsExactly("3");
    assertThat(folder.resolve("a clone/lib/mpj.jar")).exists();
    assertThat(folder.resolve("a clone/lib/starter.jar")).exists();
    assertThat(run("git", "-C", "a clone", "status", "--porcelain")).isEmpty();
    assertThat(run("find", "a clone", "-name", "*javadoc*")).isEmpty();
  }

  @Test
  void everyArtifactHasSourcesJavadocAndAModuleDescriptor() throws Exception {
    for (String module : MODULES) {
      for (List<String> entry :
          List.of(
              List.of("", "module-info.class"),
              List.of("-sources", "module-info.java"),
              List.of("-javadoc", "index.html"))) {
        try (ZipFile zip = new ZipFile(jar(module, entry.getFirst()).toFile())) {
          assertThat(zip.getEntry(entry.getLast())).as("%s of %s", entry, module).isNotNull();
        }
      }
    }
    assertThat(
            run(
                JAVA,
                "-p",
                jar("cohort", ""),
                "--add-modules",
                "org.cohortmpi",
                "Sum.java",
                "threads"))
        .containsExactly("10");
  }

  @Test
  void aProjectThatDependsOnCohortAloneRunsBothWays() throws Exception {
    Files.writeString(
        Files.createDirectories(folder.resolve("src/main/java")).resolve("Sum.java"), SUM);
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>example</groupId><artifactId>sum</artifactId><version>1</version>
          <properties><maven.compiler.release>25</maven.compiler.release></properties>
          <dependencies><dependency>
            <groupId>org.cohortmpi</groupId><artifactId>cohort</artifactId><version>%s</version>
          </dependency></dependencies>
        </project>"""
            .formatted(VERSION));
    run(
        "mvn",
        "-q",
        "-B",
        "-Dmaven.repo.local=" + repositoryWithCohort(),
        "org.apache.maven.plugins:maven-compiler-plugin:3.14.1:compile",
        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
        "-Dmdep.outputFile=jars");
    String jars = Files.readString(folder.resolve("jars"));
    assertThat(jars)
        .startsWith(folder.toString())
        .endsWith("cohort-" + VERSION + ".jar")
        .doesNotContain(":");
    assertThat(run(JAVA, "-cp", "target/classes:" + jars, "Sum", "threads")).containsExactly("10");
    assertThat(
            run(
                home.resolve("bin/mpirun"),
                "-np",
                2,
                "java",
                "-cp",
                "target/classes:" + jars,
                "Sum"))
        .containsExactly("3");
  }

  /** A Maven repository that has this build's library, and borrows the plugins from the user's. */
  private Path repositoryWithCohort() throws IOException {
    Path users = Path.of(System.getProperty("repository"));
    Path repository = folder.resolve("repository");
    Path group = Files.createDirectories(repository.resolve("org/cohortmpi"));
    for (String level : List.of("", "org")) {
      try (Stream<Path> entries = Files.list(users.resolve(level))) {
        for (Path entry : entries.toList()) {
          Path link = repository.resolve(users.relativize(entry));
          if (!Files.exists(link)) {
            Files.createSymbolicLink(link, entry);
          }
        }
      }
    }
    install(group, "cohort-parent", ROOT.resolve("pom.xml"), ".pom");
    install(group, "cohort", ROOT.resolve("cohort/pom.xml"), ".pom");
    install(group, "cohort", jar("cohort", ""), ".jar");
    return repository;
  }

  private static void install(Path group, String artifact, Path file, String extension)
      throws IOException {
    Files.copy(
        file,
        Files.createDirectories(group.resolve(artifact, VERSION))
            .resolve(artifact + "-" + VERSION + extension));
  }
}
