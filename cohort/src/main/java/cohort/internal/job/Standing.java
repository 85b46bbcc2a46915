package cohort.internal.job;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a process tells the {@link Inquest} about its ranks.
 *
 * @param round the roll call that it answers, or {@link #UNASKED} or {@link #AT_ONCE}
 * @param spell numbers the time for which nothing has stirred in the process, or is {@link #MOVING}
 * @param settled whether that has lasted longer than a message can be on its way
 */
public record Standing(int process, int round, long spell, boolean settled, List<Entry> entries)
    implements Serializable {
  public static final int UNASKED = 0;

  /** The roll call before a job is ended from outside, which no process takes time over. */
  public static final int AT_ONCE = -1;

  public static final long MOVING = 0;

  /** The rank of an endpoint that has none in the job, or the peer of a wait that has no one. */
  public static final int NO_RANK = -1;

  /**
   * Stands for the peer in an entry's text, so that ranks with different peers can share a line.
   */
  public static final String PEER = "\0";

  /** What a rank is at. */
  public enum State {
    WAITING,
    /** In a send that would have been buffered, had the job not been checked. */
    UNBUFFERED,
    /** Outside MPI until a time is up. It may then set the job moving. */
    TIMED,
    RUNNING,
    FINALIZED,
    DEAD
  }

  /**
   * One thread of a rank.
   *
   * @param needs the wait cannot end until one rank from each of these sets acts
   * @param hints near misses, in words
   */
  public record Entry(
      int rank, State state, String text, int peer, List<BitSet> needs, List<String> hints)
      implements Serializable {
    public Entry(int rank, State state, String text) {
      this(rank, state, text, NO_RANK, List.of(), List.of());
    }
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeLong(spell);
      out.writeBoolean(settled);
      for (Entry entry : entries) {
        out.writeInt(entry.rank);
        out.writeUTF(entry.state.name());
        out.writeUTF(entry.text);
        out.writeInt(entry.peer);
        out.writeInt(entry.needs.size());
        for (BitSet ranks : entry.needs) {
          byte[] bits = ranks.toByteArray();
          out.writeInt(bits.length);
          out.write(bits);
        }
        out.writeInt(entry.hints.size());
        for (String hint : entry.hints) {
          out.writeUTF(hint);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static Standing decode(Message message) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(message.payload()))) {
      long spell = in.readLong();
      boolean settled = in.readBoolean();
      List<Entry> entries = new ArrayList<>();
      while (in.available() > 0) {
        int rank = in.readInt();
        State state = State.valueOf(in.readUTF());
        String text = in.readUTF();
        int peer = in.readInt();
        List<BitSet> needs = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
          needs.add(BitSet.valueOf(in.readNBytes(in.readInt())));
        }
        List<String> hints = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
          hints.add(in.readUTF());
        }
        entries.add(new Entry(rank, state, text, peer, needs, hints));
      }
      return new Standing(message.rank(), message.number(), spell, settled, entries);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
