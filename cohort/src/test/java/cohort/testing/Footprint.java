package cohort.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What this JVM holds of the things that a leak would pile up. */
public record Footprint(long threads, long descriptors, long mappings, long processes) {
  public static Footprint now() throws IOException {
    try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"));
        Stream<String> maps = Files.lines(Path.of("/proc/self/maps"))) {
      return new Footprint(
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().startsWith("cohort-"))
              .count(),
          open.count(),
          maps.filter(line -> line.contains("cohort-shared-")).count(),
          ProcessHandle.current().descendants().count());
    }
  }

  /** Waits until the JVM holds no more than this, with a few descriptors to spare for the JDK. */
  public void awaitReturn() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    for (Footprint now = now(); now.exceeds(this); now = now()) {
      assertThat(System.nanoTime()).as("%s falls to %s", now, this).isLessThan(deadline);
      Thread.sleep(50);
    }
  }

  private boolean exceeds(Footprint before) {
    return threads > before.threads
        || descriptors > before.descriptors + 3
        || mappings > before.mappings
        || processes > before.processes;
  }
}
