package cohort.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What a process, its host and the job's supervisor tell each other.
 *
 * <pre>
 *   0      1      5        9        13
 *   +------+------+--------+--------+---------+
 *   | kind | rank | number | length | payload |
 *   +------+------+--------+--------+---------+
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never compared or changed.
public record Message(Kind kind, int rank, int number, byte[] payload) {
  /** The rank in a message that concerns no one process. */
  public static final int NOBODY = -1;

  private static final int HEADER_BYTES = 13;
  private static final int MAX_PAYLOAD_BYTES = 256 << 20;

  /** Each says who sends it, and what its number and payload hold. */
  public enum Kind {
    /** Process: it claims its rank. The host answers in kind if the rank was free. */
    JOIN,
    /** Process: its card. Supervisor: every card, by rank. */
    CARDS,
    /** Process: it is ready to exit. Supervisor: all are. */
    FINISH,
    /** Supervisor: the round of a roll call. Process: the round, and its standing. */
    ROLL_CALL,
    /** Supervisor: the hang report, for the sends that the check holds up to throw. */
    UNBUFFERED,
    /** Process: the status and the reason. */
    ABORT,
    /** Supervisor, after an abort: who still lives? Process: it does. */
    PULSE,
    /**
     * Process or host: the number is a rank that is cut off, and why. Supervisor: it is dead, and
     * the rank is that of the first process of its job; see {@link Kin}.
     */
    DIED,
    /** Host: the process closed its connection. */
    LEFT,
    /** Host: the process's exit status. */
    EXITED,
    /** Host: bytes that the process wrote to the descriptor in the number; none at the end. */
    OUTPUT,
    /** Supervisor: bytes for the process to read; none at the end. Host: it has room for more. */
    INPUT,
    /** Host: it cannot go on; the status and the reason. */
    FAILED,
    /** Supervisor: end the processes, after the number's milliseconds to end by themselves. */
    END,
    /** Host: no process is left and all output has been sent. Always its last message. */
    DONE,
    /** Supervisor: the plan that a remote host is to carry out. */
    PLAN,
    /** Supervisor: it is still there. */
    HEARTBEAT,
    /** Spawned process: it waits. Keeper: its launch's ticket; the number is 1 with a parent. */
    PLACE,
    /**
     * Between the first child and its parent: what a tether carries. To or from a sponsor, the
     * number is that of its request.
     */
    TETHER,
    /**
     * Process: the number of its request, the first job's id, and the order for some replacements.
     * Supervisor, ahead of their place: the number of the first, and that id.
     */
    RECRUIT,
    /** Sponsor or replacement: the probation is over. */
    ENLIST,
    /** Sponsor: end the replacements, if they are on probation. Supervisor: it has, and why. */
    DISMISS,
    /** Parent: the order for a launch, whose number stands in the place of a rank. */
    LAUNCH,
    /** Parent: the launches that make one job; the number is 1 to attach it, and 0 to detach. */
    UNITE
  }

  public static Message of(Kind kind, int rank, int number) {
    return new Message(kind, rank, number, new byte[0]);
  }

  public static Message of(Kind kind, int rank, int number, String text) {
    return new Message(kind, rank, number, text.getBytes(UTF_8));
  }

  /** Joins the payloads of all ranks' messages into the one that {@link #cards} takes apart. */
  public static Message ofCards(byte[][] cards) {
    int length = 0;
    for (byte[] card : cards) {
      length += Integer.BYTES + card.length;
    }
    ByteBuffer all = ByteBuffer.allocate(length);
    for (byte[] card : cards) {
      all.putInt(card.length).put(card);
    }
    return new Message(Kind.CARDS, NOBODY, 0, all.array());
  }

  List<String> cards() {
    List<String> cards = new ArrayList<>();
    for (ByteBuffer all = ByteBuffer.wrap(payload); all.hasRemaining(); ) {
      byte[] card = new byte[all.getInt()];
      all.get(card);
      cards.add(new String(card, UTF_8));
    }
    return cards;
  }

  public String text() {
    return new String(payload, UTF_8);
  }

  /** Writes the message whole, whichever other threads write to the stream. */
  @SuppressWarnings("EnumOrdinal") // Both ends run one version.
  public void writeTo(OutputStream out) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + payload.length);
    bytes.put((byte) kind.ordinal()).putInt(rank).putInt(number).putInt(payload.length);
    synchronized (out) {
      out.write(bytes.put(payload).array());
      out.flush();
    }
  }

  /** Waits for the next message. Throws at the end of the stream, too. */
  public static Message readFrom(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    data.readFully(header.array());
    Kind[] kinds = Kind.values();
    int kind = header.get();
    int rank = header.getInt();
    int number = header.getInt();
    int length = header.getInt();
    if (kind < 0 || kind >= kinds.length || length < 0 || length > MAX_PAYLOAD_BYTES) {
      throw new IOException("garbled message of kind " + kind + " and length " + length);
    }
    byte[] payload = new byte[length];
    data.readFully(payload);
    return new Message(kinds[kind], rank, number, payload);
  }
}
