package cohort.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A command that a test has started, with all that it prints and every process that it starts. */
final class Run implements AutoCloseable {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path MPIRUN = ROOT.resolve("bin/mpirun");
  static final Path MPIJAVA = ROOT.resolve("bin/mpijava");
  static final String TEST_CLASSES =
      new File(Probe.class.getProtectionDomain().getCodeSource().getLocation().getPath()).getPath();

  private static final int DEADLINE_SECONDS = 50;
  private static final String MARK = "LAUNCHER_TEST_RUN";

  final Process process;
  private final String id = UUID.randomUUID().toString();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<Thread> readers;

  /** What a command that has ended left to see. */
  record Result(int status, String out, String err) {
    /** The lines of a command that succeeded and had no complaint. */
    List<String> lines() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out.lines().toList();
    }

    void assertFailed(int expectedStatus, String... complaint) {
      assertThat(err).contains(complaint);
      assertThat(status).as(err).isEqualTo(expectedStatus);
    }
  }

  /** Starts a command, whose words may be nested in lists. */
  Run(Object... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words(List.of(command)));
    // The tests may themselves run in a batch job, whose hosts are not theirs to use.
    builder.environment().keySet().removeIf(name -> name.matches("(SLURM|PBS|COHORT)_.*"));
    builder.environment().put(MARK, id);
    process = builder.start();
    readers = List.of(copy(process.getInputStream(), out), copy(process.getErrorStream(), err));
  }

  /** Runs a command with no input to its end, and checks that it leaves no process. */
  static Result of(Object... command) throws Exception {
    try (Run run = new Run(command)) {
      run.process.getOutputStream().close();
      return run.await();
    }
  }

  static Result mpirun(Object... args) throws Exception {
    return of(MPIRUN, List.of(args));
  }

  /** The arguments for {@code java} that run {@link Probe}. */
  static List<Object> probe(Object... args) {
    return List.of("-cp", TEST_CLASSES, Probe.class.getName(), List.of(args));
  }

  /** Checks what the probe's "facts" print, given the program that each rank should run. */
  static void assertFacts(List<String> lines, int... appNumbers) {
    List<Integer> ranks = IntStream.range(0, appNumbers.length).boxed().toList();
    String secret = lines.getFirst().replaceAll(".* ", "");
    assertThat(secret).matches("\\p{XDigit}{32}");
    assertThat(lines)
        .containsExactlyInAnyOrderElementsOf(
            ranks.stream()
                .map(r -> r + " of " + ranks + ", app " + appNumbers[r] + ", secret " + secret)
                .toList());
  }

  /** Prints the reason, which Maven would keep to itself. */
  static void skipUnless(boolean possible, String reason) {
    if (!possible) {
      System.err.println("Skipping a test that " + reason);
      Assumptions.abort(reason);
    }
  }

  static boolean isInstalled(String... commands) {
    String path = System.getenv("PATH") + ":/usr/sbin";
    return Stream.of(commands)
        .allMatch(
            name -> Stream.of(path.split(":")).anyMatch(dir -> new File(dir, name).canExecute()));
  }

  static void awaitThat(Object what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DEADLINE_SECONDS);
    while (!condition.call()) {
      assertThat(System.nanoTime()).as("waiting for %s", what).isLessThan(deadline);
      Thread.sleep(20);
    }
  }

  /** Waits for a line that starts with the text, and returns the rest of it. */
  String awaitLine(String start) throws Exception {
    awaitThat(start, () -> printed().contains(start) || !readers.getFirst().isAlive());
    assertThat(printed()).as(err.toString(UTF_8)).contains(start);
    return printed().substring(printed().indexOf(start) + start.length()).split("\n", 2)[0];
  }

  String printed() {
    return out.toString(UTF_8);
  }

  Result await() throws Exception {
    assertThat(process.waitFor(DEADLINE_SECONDS, TimeUnit.SECONDS)).as("%s%s", out, err).isTrue();
    awaitThat("the last process to end", () -> survivors().isEmpty());
    for (Thread reader : readers) {
      reader.join();
    }
    return new Result(process.exitValue(), printed(), err.toString(UTF_8));
  }

  /** All that carry this run's mark in their environment, orphans and remote ranks included. */
  List<ProcessHandle> survivors() {
    return ProcessHandle.allProcesses().filter(this::isMarked).toList();
  }

  @Override
  public void close() {
    process.destroyForcibly();
    survivors().forEach(ProcessHandle::destroyForcibly);
  }

  private boolean isMarked(ProcessHandle other) {
    try {
      byte[] environment = Files.readAllBytes(Path.of("/proc/" + other.pid() + "/environ"));
      return new String(environment, UTF_8).contains(id);
    } catch (IOException gone) {
      return false;
    }
  }

  private static List<String> words(List<?> nested) {
    List<String> words = new ArrayList<>();
    for (Object item : nested) {
      words.addAll(item instanceof List<?> list ? words(list) : List.of(item.toString()));
    }
    return words;
  }

  private static Thread copy(InputStream from, ByteArrayOutputStream to) {
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                from.transferTo(to);
              } catch (IOException e) {
                to.writeBytes(e.toString().getBytes(UTF_8));
              }
            });
  }
}
