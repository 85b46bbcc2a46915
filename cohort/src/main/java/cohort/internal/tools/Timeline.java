package cohort.internal.tools;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** One process's part of a file in the Trace Event Format: a line of JSON for each event. */
final class Timeline {
  private static final long GC_TRACK = 1;

  private final Instant origin;
  private final Set<String> names = new LinkedHashSet<>();
  private final List<String> slices = new ArrayList<>();

  Timeline(Instant origin, int firstRank, int ranks) {
    this.origin = origin;
    for (int rank = firstRank; rank < firstRank + ranks; rank++) {
      addName("process_name", rank, 0, "rank " + rank);
    }
  }

  void addCall(RecordedEvent event, int rank, String call, long bytes) {
    RecordedThread thread = event.getThread();
    long track = thread == null ? 0 : GC_TRACK + thread.getJavaThreadId();
    addName(
        "thread_name", rank, track, thread == null ? "?" : String.valueOf(thread.getJavaName()));
    addSlice(event, call, place(rank, track) + ",\"args\":{\"bytes\":" + bytes + "}");
  }

  void addPause(RecordedEvent event, int rank, String name) {
    addName("thread_name", rank, GC_TRACK, "GC");
    addSlice(event, name, place(rank, GC_TRACK));
  }

  List<String> lines() {
    return Stream.concat(names.stream(), slices.stream()).toList();
  }

  /** Writes the lines of all processes. */
  static void write(List<String> lines, Path path) throws IOException {
    try (Writer out = Files.newBufferedWriter(path)) {
      String separator = "";
      out.write("{\"traceEvents\":[\n");
      for (String line : lines) {
        out.append(separator).append(line);
        separator = ",\n";
      }
      out.write("\n]}\n");
    }
  }

  private void addSlice(RecordedEvent event, String name, String fields) {
    slices.add(
        "{\"ph\":\"X\",\"name\":"
            + quote(name)
            + fields
            + ",\"ts\":"
            + Duration.between(origin, event.getStartTime()).toNanos() / 1e3
            + ",\"dur\":"
            + event.getDuration().toNanos() / 1e3
            + "}");
  }

  private void addName(String kind, int rank, long track, String name) {
    names.add(
        "{\"ph\":\"M\",\"name\":"
            + quote(kind)
            + place(rank, track)
            + ",\"args\":{\"name\":"
            + quote(name)
            + "}}");
  }

  /** Viewers give process 0 a meaning of its own, and want no two processes to share a thread. */
  private static String place(int rank, long track) {
    return ",\"pid\":" + (rank + 1) + ",\"tid\":" + ((rank + 1) * 100_000L + track % 100_000);
  }

  private static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    text.chars()
        .forEach(
            c ->
                json.append(
                    c < ' ' || c > '~' || c == '"' || c == '\\'
                        ? "\\u%04x".formatted(c)
                        : Character.toString(c)));
    return json.append('"').toString();
  }
}
