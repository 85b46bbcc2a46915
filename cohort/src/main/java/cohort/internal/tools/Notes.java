package cohort.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.Message;
import cohort.Op;
import cohort.Status;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.EndpointId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Ahead of each of the user's messages goes a note that describes it. The receiver pairs the two by
 * envelope and checksum, so the order in which it completes its receives does not matter. A note
 * that is left at the end stands for a message that nobody received. Thread-safe.
 */
final class Notes {
  private static final int MOST_ROUNDS = 5_000;

  /** The length in a note which says that an earlier message was cancelled. */
  private static final long CANCELLED = -1;

  private record Envelope(long context, int source, int tag) {}

  private record Note(long bytes, long checksum, String types, String origin) {}

  /** Calls on a context of the notes. */
  private record Line(Context context) implements PointToPointCalls {
    Line(Endpoint from, EndpointId to) {
      this(
          new Context(
              from, Toolbox.NOTES, 0, new Members(List.of(from.id)), new Members(List.of(to))));
    }
  }

  private final Testimony names;
  private final Map<Endpoint, Tray> trays = new ConcurrentHashMap<>();
  private final AtomicLong sentLessTaken = new AtomicLong();

  Notes(Testimony names) {
    this.names = names;
  }

  void announce(Context context, int dest, int tag, Buf buf, long checksum, String origin) {
    send(
        context,
        dest,
        tag,
        new Note(buf.bytes(), checksum, Contents.types(buf, buf.bytes()), origin));
  }

  void retract(Context context, int dest, int tag, long checksum, String origin) {
    send(context, dest, tag, new Note(CANCELLED, checksum, Contents.ANY, origin));
  }

  private void send(Context context, int dest, int tag, Note note) {
    EndpointId to = context.targets.get(dest);
    if (to.process().job() == names.engine().process.job()) {
      String text =
          context.id
              + "\t"
              + context.rank
              + "\t"
              + tag
              + "\t"
              + note.bytes
              + "\t"
              + note.checksum
              + "\t"
              + note.types
              + "\t"
              + note.origin;
      sentLessTaken.incrementAndGet();
      new Line(context.endpoint, to).isend(Buf.of(text.getBytes(UTF_8)), 0, 0).free();
    }
  }

  /** Takes the note of a message that has been received; if the types disagree, says how. */
  Optional<String> compare(Context context, Status status, Buf buf) {
    long bytes = Math.min(status.bytes(), buf.bytes());
    String types = Contents.types(buf, bytes);
    Note own = new Note(bytes, Contents.checksum(buf, bytes), types, "");
    return tray(context.endpoint)
        .take(new Envelope(context.id, status.source(), status.tag()), own)
        .filter(note -> !Contents.agree(note.types, types))
        .map(
            note -> "takes as " + types + " what was sent as " + note.types + " by " + note.origin);
  }

  /** Collective: the messages to this process that were never received. */
  List<String> leftOver(Collectives processes) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      names.engine().endpoints().forEach(endpoint -> tray(endpoint).fill());
      if (processes.allreduce(sentLessTaken.get(), Op.SUM) == 0) {
        break;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
    return trays.values().stream().flatMap(tray -> tray.describe().stream()).toList();
  }

  private Tray tray(Endpoint endpoint) {
    return trays.computeIfAbsent(endpoint, Tray::new);
  }

  /** The notes that have come to one endpoint. */
  private final class Tray {
    private final Line line;
    private final Map<Envelope, Deque<Note>> notes = new LinkedHashMap<>();

    Tray(Endpoint endpoint) {
      line = new Line(endpoint, endpoint.id);
    }

    synchronized void fill() {
      while (true) {
        Optional<Message> next = line.improbe(Comm.ANY_SOURCE, 0);
        if (next.isEmpty()) {
          return;
        }
        byte[] bytes = new byte[Math.toIntExact(next.get().status().bytes())];
        next.get().recv(Buf.of(bytes));
        sentLessTaken.decrementAndGet();
        String[] fields = new String(bytes, UTF_8).split("\t", 7);
        Envelope envelope =
            new Envelope(
                Long.parseLong(fields[0]),
                Integer.parseInt(fields[1]),
                Integer.parseInt(fields[2]));
        Note note =
            new Note(Long.parseLong(fields[3]), Long.parseLong(fields[4]), fields[5], fields[6]);
        if (note.bytes == CANCELLED) {
          remove(
              envelope, each -> each.checksum == note.checksum && each.origin.equals(note.origin));
        } else {
          notes.computeIfAbsent(envelope, _ -> new ArrayDeque<>()).add(note);
        }
      }
    }

    /** Of notes on equal data, it prefers one whose types agree; one on other data is no proof. */
    synchronized Optional<Note> take(Envelope envelope, Note own) {
      fill();
      Predicate<Note> same = note -> note.bytes == own.bytes && note.checksum == own.checksum;
      Optional<Note> taken =
          remove(envelope, same.and(note -> note.types.equals(own.types)))
              .or(() -> remove(envelope, same.and(note -> Contents.agree(note.types, own.types))))
              .or(() -> remove(envelope, same));
      if (taken.isEmpty()) {
        remove(envelope, _ -> true);
      }
      return taken;
    }

    private Optional<Note> remove(Envelope envelope, Predicate<Note> wanted) {
      Deque<Note> queue = notes.getOrDefault(envelope, new ArrayDeque<>(0));
      Optional<Note> found = queue.stream().filter(wanted).findFirst();
      found.ifPresent(queue::removeFirstOccurrence);
      if (queue.isEmpty()) {
        notes.remove(envelope);
      }
      return found;
    }

    synchronized List<String> describe() {
      return notes.values().stream()
          .flatMap(Deque::stream)
          .map(note -> "never received: " + note.origin)
          .toList();
    }
  }
}
