package cohort.internal.tools;

import cohort.Buf;
import cohort.Comm;
import cohort.Message;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.EndpointId;
import java.util.List;
import java.util.Optional;

/**
 * One endpoint's messages from and to a tool elsewhere, which no call of the user's can see.
 *
 * @param space one of the context ids here
 */
record Mailbox(Endpoint endpoint, long space) {
  static final long NOTES = 0x436F686F72740002L;
  static final long DEBRIEFING = NOTES + 2;
  static final long CANVASS = NOTES + 4;

  static boolean owns(long space) {
    return space >= NOTES && space <= CANVASS;
  }

  /** Never waits. */
  void post(EndpointId to, byte[] bytes) {
    lineTo(to).isend(Buf.of(bytes), 0, 0).free();
  }

  /** The next message that has come, from anyone. */
  Optional<byte[]> take() {
    return lineTo(endpoint.id).improbe(Comm.ANY_SOURCE, 0).map(Mailbox::read);
  }

  private static byte[] read(Message message) {
    byte[] bytes = new byte[Math.toIntExact(message.status().bytes())];
    message.recv(Buf.of(bytes));
    return bytes;
  }

  private PointToPointCalls lineTo(EndpointId other) {
    Context context =
        new Context(
            endpoint, space, 0, new Members(List.of(endpoint.id)), new Members(List.of(other)));
    return () -> context;
  }
}
