package cohort.internal.comm;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.engine.Members;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MemberCodecTest {
  @Test
  void introducesProcessesThatTheReaderDoesNotKnow() {
    ProcessId parent = new ProcessId(-7, 3);
    ProcessId child = new ProcessId(8, 0);
    Directory writer = new Directory();
    writer.add(parent, new Card("nœud", 4, Map.of("memory", "12")));
    writer.add(child, new Card("other", 2, Map.of()));
    List<EndpointId> ids =
        List.of(new EndpointId(parent, 5), new EndpointId(child, 0), new EndpointId(parent, 0));

    Directory reader = new Directory();
    ByteBuffer bytes = ByteBuffer.wrap(MemberCodec.encode(new Members(ids), writer));
    assertThat(MemberCodec.decode(bytes, reader).asList()).isEqualTo(ids);
    assertThat(bytes.hasRemaining()).isFalse();
    assertThat(reader.card(parent)).isEqualTo(writer.card(parent));
    assertThat(reader.card(child)).isEqualTo(writer.card(child));
  }
}
