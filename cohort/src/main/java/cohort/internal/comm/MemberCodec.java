package cohort.internal.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.engine.Members;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Members as bytes, for a reader that may never have heard of their processes. Big-endian:
 *
 * <pre>
 * | count: 4 | then, for each member:
 * | job: 8 | process: 4 | index: 4 | length of card: 4 | card: UTF-8 |
 * </pre>
 *
 * Only the first member of each process carries its card; the others have a length of 0.
 */
public final class MemberCodec {
  private static final int MEMBER_BYTES = 20;
  private static final byte[] NO_CARD = {};

  private MemberCodec() {}

  public static byte[] encode(Members members, Directory directory) {
    Map<ProcessId, byte[]> cards = new HashMap<>();
    for (EndpointId member : members.asList()) {
      cards.computeIfAbsent(
          member.process(), known -> directory.card(known).encode().getBytes(UTF_8));
    }
    int cardBytes = cards.values().stream().mapToInt(card -> card.length).sum();
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + members.size() * MEMBER_BYTES + cardBytes);
    out.putInt(members.size());
    for (EndpointId member : members.asList()) {
      ProcessId process = member.process();
      byte[] card = cards.getOrDefault(process, NO_CARD);
      cards.remove(process);
      out.putLong(process.job()).putInt(process.rank()).putInt(member.index());
      out.putInt(card.length).put(card);
    }
    return out.array();
  }

  /** Reads on from the buffer's position, and gives the directory the cards that it lacks. */
  public static Members decode(ByteBuffer in, Directory directory) {
    List<EndpointId> members = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      ProcessId process = new ProcessId(in.getLong(), in.getInt());
      members.add(new EndpointId(process, in.getInt()));
      byte[] card = new byte[in.getInt()];
      in.get(card);
      if (!directory.knows(process)) {
        directory.add(process, Card.decode(new String(card, UTF_8)));
      }
    }
    return new Members(members);
  }
}
