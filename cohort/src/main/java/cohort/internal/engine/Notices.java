package cohort.internal.engine;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Short arrays of words for the layer that runs agreements. They travel as control frames, so they
 * need no credit, no receive and no context, and no revocation stops them. Guarded by the
 * endpoint's lock.
 */
public final class Notices {
  /** Called under the endpoint's lock, outside any delivery. */
  public interface Reader {
    void read(EndpointId sender, long[] notice);

    void someoneDied();

    /** Nothing uses the context any more. */
    void freed(Context context);
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Unread(EndpointId sender, long[] notice) {}

  private static final int WORDS_PER_FRAME = 3;

  private final Endpoint endpoint;
  private final Map<Peer, long[]> arriving = new HashMap<>();
  private final ArrayDeque<Unread> unread = new ArrayDeque<>();
  private @Nullable Reader reader;

  Notices(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  public @Nullable Reader reader() {
    return reader;
  }

  /** What has come so far was kept for it. */
  public void setReader(Reader only) {
    reader = only;
    endpoint.progress.later(this::handOver);
  }

  /** A notice to the dead is dropped, as is one to a process that has disconnected and gone. */
  public void send(EndpointId to, long[] notice) {
    if (!endpoint.engine.directory.knows(to.process())) {
      return;
    }
    Outbox outbox = endpoint.peer(to).outbox;
    for (int at = 0; at < notice.length; at += WORDS_PER_FRAME) {
      outbox.control(
          Protocol.NOTICE,
          notice.length - at,
          notice[at],
          notice[Math.min(at + 1, notice.length - 1)],
          notice[Math.min(at + 2, notice.length - 1)]);
    }
  }

  void take(Peer sender, Frame frame) {
    int left = (int) frame.a;
    long[] notice = arriving.remove(sender);
    notice = notice != null ? notice : new long[left];
    long[] words = {frame.b, frame.c, frame.d};
    System.arraycopy(words, 0, notice, notice.length - left, Math.min(left, WORDS_PER_FRAME));
    if (left > WORDS_PER_FRAME) {
      arriving.put(sender, notice);
    } else {
      unread.addLast(new Unread(sender.id, notice));
      endpoint.progress.later(this::handOver);
    }
  }

  void tellOfDeath() {
    if (reader != null) {
      endpoint.progress.later(reader::someoneDied);
    }
  }

  void tellOfFreeing(Context context) {
    Reader told = reader;
    if (told != null) {
      endpoint.progress.later(() -> told.freed(context));
    }
  }

  private void handOver() {
    while (reader != null && !unread.isEmpty()) {
      Unread next = unread.removeFirst();
      reader.read(next.sender, next.notice);
    }
  }
}
