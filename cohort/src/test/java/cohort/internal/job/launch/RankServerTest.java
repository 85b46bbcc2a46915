package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.internal.job.Handshake;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Secrets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RankServerTest {
  private final byte[] secret = Secrets.create();
  private final BlockingQueue<Message> events = new LinkedBlockingQueue<>();
  private final List<Socket> sockets = new ArrayList<>();
  private RankServer server;

  @BeforeEach
  void start() throws IOException {
    server = new RankServer(List.of(0, 1), secret, events::add);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void strangersAreDroppedAndTheJobNeverKnows() throws IOException {
    Socket garbled = connect();
    garbled.getOutputStream().write(new byte[48]);
    assertDropped(garbled);
    assertThatThrownBy(() -> join(0, Secrets.create())).hasMessageContaining("secret");
    Socket silent = connect();
    assertThat(events).isEmpty();
    join(0, secret);
    join(1, secret);
    assertDropped(silent);
    assertThat(events).extracting(Message::kind).containsExactly(Kind.JOIN, Kind.JOIN);
  }

  @Test
  void manySilentConnectionsCannotKeepARankOut() throws IOException {
    for (int i = 0; i < 300; i++) {
      assertThat(connect().getInputStream().read()).isEqualTo('C');
    }
    assertDropped(sockets.getFirst());
    join(1, secret);
    assertThat(events).extracting(Message::rank).containsExactly(1);
  }

  @Test
  void eachRankOfThisHostJoinsOnce() throws IOException {
    join(0, secret);
    assertThatThrownBy(() -> join(0, secret)).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> join(7, secret)).isInstanceOf(IOException.class);
    assertThat(events).hasSize(1);
  }

  @Test
  void aLengthIsCheckedBeforeMemoryIsTaken() {
    byte[] header = ByteBuffer.allocate(13).putInt(9, Integer.MAX_VALUE).array();
    assertThatThrownBy(() -> Message.readFrom(new ByteArrayInputStream(header)))
        .hasMessageContaining("garbled");
  }

  private Socket connect() throws IOException {
    sockets.add(new Socket(InetAddress.ofLiteral("127.0.0.1"), server.port()));
    sockets.getLast().setSoTimeout(20_000);
    return sockets.getLast();
  }

  private void join(int rank, byte[] key) throws IOException {
    Socket socket = connect();
    Handshake.asCaller(key).complete(socket.getInputStream(), socket.getOutputStream());
    Message.of(Kind.JOIN, rank, 0).writeTo(socket.getOutputStream());
    assertThat(Message.readFrom(socket.getInputStream()).kind()).isEqualTo(Kind.JOIN);
  }

  /** The stream ends, after no more than a greeting. */
  private static void assertDropped(Socket socket) throws IOException {
    assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(48);
  }
}
