package cohort.internal.tools;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.StackTrace;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * Records each call as a Flight Recorder event, in a file for each process, and at the end merges
 * calls and GC pauses into one timeline in the Trace Event Format, for {@code mpirun --trace}.
 */
final class Trace implements Tool {
  private static final String CALL = "cohort.Call";
  private static final String PAUSE = "jdk.GCPhasePause";

  /** For the whole job. A larger timeline is of no use in a browser. */
  private static final int MOST_EVENTS = 500_000;

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Name(CALL)
  @Label("MPI Call")
  @Category("MPI")
  @StackTrace(false)
  @SuppressWarnings("UnusedVariable") // The recorder reads the fields.
  static final class CallEvent extends Event {
    int rank;
    String call = "";
    @DataAmount long bytes;
  }

  private final Path timeline;
  private final Path own;
  private final int firstRank;
  private final int ranks;
  private final int mostEvents;
  private final long startMillis = System.currentTimeMillis();
  private final Recording recording = new Recording();

  private Trace(Path timeline, int firstRank, int ranks, int processes) {
    this.timeline = timeline;
    this.firstRank = firstRank;
    this.ranks = ranks;
    own = Path.of(timeline + "." + firstRank + ".jfr");
    mostEvents = MOST_EVENTS / processes;
  }

  static Tool start(Path timeline, int firstRank, int ranks, int processes) {
    Trace trace = new Trace(timeline, firstRank, ranks, processes);
    try {
      trace.recording.setDestination(trace.own);
    } catch (IOException e) {
      trace.recording.close();
      throw new MpiException(
          ErrorClass.IO, "init: cannot write the trace " + timeline + ": " + e, e);
    }
    trace.recording.enable(CallEvent.class);
    trace.recording.enable(PAUSE);
    trace.recording.setDumpOnExit(true);
    trace.recording.start();
    return trace;
  }

  @Override
  public @Nullable Object around(Invocation call, Rest rest) {
    if (!call.measured()) {
      return rest.proceed();
    }
    CallEvent event = new CallEvent();
    Object result = null;
    event.begin();
    try {
      result = rest.proceed();
      return result;
    } finally {
      event.end();
      event.rank = call.rank();
      event.call = call.label();
      event.bytes = call.bytes(result);
      event.commit();
    }
  }

  @Override
  public void conclude(Debriefing job) throws IOException {
    Instant origin = Instant.ofEpochMilli(job.processes().allreduce(startMillis, Op.MIN));
    List<String> events = List.of();
    try {
      stop(job.exiting());
      events = read(origin);
    } catch (IOException e) {
      System.err.println("cohort: the trace lacks rank " + firstRank + ": " + e);
    }
    List<String> all = job.gather(events);
    if (job.isFirst()) {
      try (Writer out = Files.newBufferedWriter(timeline)) {
        String separator = "";
        out.write("{\"traceEvents\":[\n");
        for (String event : all) {
          out.append(separator).append(event);
          separator = ",\n";
        }
        out.write("\n]}\n");
      }
    }
  }

  /** The recorder's own shutdown hook writes the file, and would delete its sources under us. */
  private void stop(boolean exiting) {
    if (!exiting) {
      recording.stop();
    }
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (exiting
        && recording.getState() != RecordingState.CLOSED
        && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }

  private List<String> read(Instant origin) throws IOException {
    PriorityQueue<RecordedEvent> longest =
        new PriorityQueue<>(Comparator.comparing(RecordedEvent::getDuration));
    long dropped = 0;
    try (RecordingFile file = new RecordingFile(own)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        String type = event.getEventType().getName();
        if (type.equals(PAUSE) || (type.equals(CALL) && isOwn(event.getInt("rank")))) {
          longest.add(event);
        }
        if (longest.size() > mostEvents) {
          longest.remove();
          dropped++;
        }
      }
    }
    if (dropped > 0) {
      System.err.printf(
          "cohort: the timeline leaves out the %d shortest events of %s%n", dropped, own);
    }
    Set<String> names = new LinkedHashSet<>();
    for (int rank = firstRank; rank < firstRank + ranks; rank++) {
      names.add(name("process_name", rank, 0, "rank " + rank));
    }
    List<String> events =
        longest.stream()
            .sorted(Comparator.comparing(RecordedEvent::getStartTime))
            .map(event -> slice(event, origin, names))
            .toList();
    return Stream.concat(names.stream(), events.stream()).toList();
  }

  private boolean isOwn(int rank) {
    return rank >= firstRank && rank < firstRank + ranks;
  }

  private String slice(RecordedEvent event, Instant origin, Set<String> names) {
    boolean call = event.getEventType().getName().equals(CALL);
    int rank = call ? event.getInt("rank") : firstRank;
    RecordedThread thread = call ? event.getThread() : null;
    long track = thread == null ? 1 : 1 + thread.getJavaThreadId();
    names.add(
        name(
            "thread_name",
            rank,
            track,
            thread == null ? "GC" : String.valueOf(thread.getJavaName())));
    return "{\"ph\":\"X\",\"name\":"
        + quote(event.getString(call ? "call" : "name"))
        + place(rank, track)
        + ",\"ts\":"
        + Duration.between(origin, event.getStartTime()).toNanos() / 1e3
        + ",\"dur\":"
        + event.getDuration().toNanos() / 1e3
        + (call ? ",\"args\":{\"bytes\":" + event.getLong("bytes") + "}}" : "}");
  }

  private static String name(String kind, int rank, long track, String name) {
    return "{\"ph\":\"M\",\"name\":\""
        + kind
        + "\""
        + place(rank, track)
        + ",\"args\":{\"name\":"
        + quote(name)
        + "}}";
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

  @Override
  public void close() {
    recording.close();
  }

  @Override
  public String toString() {
    return "trace";
  }
}
