package cohort.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.Op;
import cohort.Status;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Engine;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ahead of each of the user's messages goes a note that describes it. The receiver pairs the two by
 * envelope and checksum, so the order in which it completes its receives does not matter. A note
 * that is left at the end stands for a message that nobody received. Thread-safe.
 */
final class Notes {
  private static final int MOST_ROUNDS = 5_000;

  /** The length in a note which says that an earlier message was cancelled. */
  private static final long CANCELLED = -1;

  private static final String OBJECT = "an object";

  private record Envelope(long context, int source, int tag) {}

  record Note(long bytes, long checksum, String types, String origin) {}

  private final Engine engine;
  private final Map<Endpoint, Tray> trays = new ConcurrentHashMap<>();
  private final AtomicLong sentLessTaken = new AtomicLong();

  Notes(Engine engine) {
    this.engine = engine;
  }

  /** Returns the note, for {@link #retract}. */
  Note announce(Transfer transfer, String origin) {
    Note note = describe(transfer, transfer.sent(), Long.MAX_VALUE, origin);
    send(transfer, note);
    return note;
  }

  void retract(Transfer transfer, Note note) {
    send(transfer, new Note(CANCELLED, note.checksum, Contents.ANY, note.origin));
  }

  /** Of the first bytes of a buffer, or without one of an object. */
  private static Note describe(Transfer transfer, @Nullable Buf buf, long most, String origin) {
    if (buf == null) {
      return new Note(0, 0, OBJECT, origin);
    }
    long bytes = Math.min(most, buf.bytes());
    // Partitions are filled after the start.
    long checksum = transfer.isPartitioned() ? 0 : Contents.checksum(buf, bytes);
    return new Note(bytes, checksum, Contents.types(buf, bytes), origin);
  }

  private void send(Transfer transfer, Note note) {
    Context context = transfer.context();
    EndpointId to = context.targets.get(transfer.dest());
    if (to.process().job() == engine.process.job()) {
      String text =
          Stream.of(
                  transfer.space(),
                  context.rank,
                  transfer.tag(),
                  note.bytes,
                  note.checksum,
                  note.types,
                  note.origin)
              .map(Object::toString)
              .collect(Collectors.joining("\t"));
      sentLessTaken.incrementAndGet();
      new Mailbox(context.endpoint, Mailbox.NOTES).post(to, text.getBytes(UTF_8));
    }
  }

  /** Takes the note of a message that has been received; if the types disagree, says how. */
  Optional<String> compare(Transfer transfer, Status status) {
    Note own = describe(transfer, transfer.received(), status.bytes(), "");
    return tray(transfer.context().endpoint)
        .take(new Envelope(transfer.space(), status.source(), status.tag()), own)
        .filter(note -> !Contents.agree(note.types, own.types))
        .map(
            note ->
                "takes as " + own.types + " what was sent as " + note.types + " by " + note.origin);
  }

  /** Collective: the messages to this process that were never received. */
  List<String> leftOver(Collectives processes) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      engine.endpoints().forEach(endpoint -> tray(endpoint).fill());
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
    private final Mailbox mailbox;
    private final Map<Envelope, Deque<Note>> notes = new LinkedHashMap<>();

    Tray(Endpoint endpoint) {
      mailbox = new Mailbox(endpoint, Mailbox.NOTES);
    }

    synchronized void fill() {
      for (Optional<byte[]> next = mailbox.take(); next.isPresent(); next = mailbox.take()) {
        sentLessTaken.decrementAndGet();
        String[] fields = new String(next.get(), UTF_8).split("\t", 7);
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
      if (taken.isPresent()) {
        return taken;
      }
      Predicate<Note> object = note -> note.types.equals(OBJECT);
      return remove(envelope, object.negate()).isPresent()
          ? Optional.empty()
          : remove(envelope, object);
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
