package cohort.internal.tools;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.StackTrace;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * Records each call as a Flight Recorder event, in a file for each process, and at the end merges
 * calls and GC pauses into one {@link Timeline}, for {@code mpirun --trace}.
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

  private final Path path;
  private final Path own;
  private final int firstRank;
  private final int ranks;
  private final int mostEvents;
  private final long startMillis = System.currentTimeMillis();
  private final Recording recording = new Recording();

  private Trace(Path path, int firstRank, int ranks, int processes) {
    this.path = path;
    this.firstRank = firstRank;
    this.ranks = ranks;
    own = Path.of(path + "." + firstRank + ".jfr");
    mostEvents = MOST_EVENTS / processes;
  }

  static Tool start(Path path, int firstRank, int ranks, int processes) {
    Trace trace = new Trace(path, firstRank, ranks, processes);
    try {
      trace.recording.setDestination(trace.own);
    } catch (IOException e) {
      trace.recording.close();
      throw new MpiException(ErrorClass.IO, "init: cannot write the trace " + path + ": " + e, e);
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
      Timeline.write(all, path);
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
    Timeline timeline = new Timeline(origin, firstRank, ranks);
    longest.stream()
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .forEach(event -> add(event, timeline));
    return timeline.lines();
  }

  private void add(RecordedEvent event, Timeline timeline) {
    if (event.getEventType().getName().equals(CALL)) {
      timeline.addCall(
          event, event.getInt("rank"), event.getString("call"), event.getLong("bytes"));
    } else {
      timeline.addPause(event, firstRank, event.getString("name"));
    }
  }

  private boolean isOwn(int rank) {
    return rank >= firstRank && rank < firstRank + ranks;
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
