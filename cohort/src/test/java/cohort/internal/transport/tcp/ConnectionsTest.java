package cohort.internal.transport.tcp;

import static cohort.internal.transport.tcp.LoopbackJob.process;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.internal.job.Handshake;
import cohort.internal.job.Handshakes;
import cohort.internal.job.Secrets;
import cohort.internal.job.Version;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Station;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How connections begin and end. Process 0 runs; a test starts the others, or plays them. */
class ConnectionsTest {
  private static final EndpointId ONE = new EndpointId(process(1), 0);
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final List<AutoCloseable> opened = new ArrayList<>();
  private LoopbackJob job;
  private TcpTransport transport;
  private Station zero;

  @BeforeEach
  void start() throws IOException {
    start(30);
  }

  private void start(int timeoutSeconds) throws IOException {
    job = keep(new LoopbackJob(3, timeoutSeconds));
    transport = job.start(0);
    zero = new Station(transport, process(0), 0);
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  @Test
  void aJobOnOneHostListensOnLoopbackAlone() throws IOException {
    assertThat(job.address(0).getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void processesThatCallEachOtherAtOnceAgreeOnOneSocket() throws IOException {
    for (int round = 0; round < 50; round++) {
      try (LoopbackJob pair = new LoopbackJob(2, 30)) {
        Station lesser = new Station(pair.start(0), process(0), 0);
        Station greater = new Station(pair.start(1), process(1), 0);
        assertThat(lesser.port.link(greater.id).offerWord(0, 0, 0, 0, 0)).isFalse();
        greater.sendWord(lesser.id, 1);
        lesser.sendWord(greater.id, 2);
        assertThat(lesser.receiveWord(greater.id)).isEqualTo(1);
        assertThat(greater.receiveWord(lesser.id)).isEqualTo(2);
        assertThat(pair.losses).isEmpty();
      }
    }
  }

  @Test
  void garbledCallersAndThoseWithoutTheSecretAreDropped() throws IOException {
    Socket garbled = call();
    garbled.getOutputStream().write("GET / HTTP/1.1\r\n".repeat(9).getBytes(US_ASCII));
    assertDropped(garbled);
    Socket outsider = call();
    assertThatThrownBy(() -> shake(Handshake.asCaller(Secrets.create()), outsider))
        .hasMessageContaining("secret");
    assertDropped(outsider);
    call().close();
    assertUndisturbed();
  }

  @Test
  void silentCallersAreLimitedAndKeepNobodyOut() throws IOException {
    Socket first = call();
    first.setSoTimeout(20_000);
    for (int i = 0; i < Reception.MOST_STRANGERS; i++) {
      call();
    }
    assertDropped(first);
    assertUndisturbed();
  }

  @Test
  void aCrowdOfCallersDoesNotPushOutAProvenOne() throws IOException {
    Socket proven = call();
    shake(Handshake.asCaller(job.secret), proven);
    assertThat(proven.getInputStream().readNBytes(25)).hasSize(25);
    Socket first = call();
    first.setSoTimeout(20_000);
    for (int i = 0; i < Reception.MOST_STRANGERS; i++) {
      call();
    }
    assertDropped(first);
    ByteBuffer hello = ByteBuffer.allocate(25).putLong(99).putInt(1).putLong(99).putInt(0);
    proven.getOutputStream().write(hello.array());
    assertThat(proven.getInputStream().read()).as("chosen").isOne();
  }

  @Test
  void aSilentCallerIsDroppedAtTheDeadline() throws IOException {
    start(1);
    assertDropped(call());
    assertThat(job.losses).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {Framing.MOST_PAYLOAD + 1, 0xFFFF_FFFFL, 1L << 40 | 9, 1L << 50})
  void aFrameOfAnImpossibleShapeEndsItsConnection(long shape) throws Exception {
    Socket socket = call();
    shake(Handshake.asCaller(job.secret), socket);
    ByteBuffer hello = ByteBuffer.allocate(25).putLong(99).putInt(1).putLong(99).putInt(0);
    socket.getOutputStream().write(hello.array());
    socket
        .getOutputStream()
        .write(ByteBuffer.allocate(Framing.HEADER).order(LITTLE_ENDIAN).putLong(shape).array());
    assertLost("1: lost the connection to process 1 on host-1", "garbled frame");
  }

  @Test
  void anotherVersionIsRefusedByName() throws Exception {
    ServerSocket newer = keep(new ServerSocket(0, 1, LOOPBACK));
    callOneAt(newer.getLocalPort());
    assertThatThrownBy(() -> shake(Handshakes.asListener(job.secret, "9.9"), keep(newer.accept())))
        .hasMessageContaining(Version.NUMBER);
    assertLost("host-1", "Cohort " + Version.NUMBER + " cannot work with Cohort 9.9");
  }

  @Test
  void reachingTheWrongProcessIsNoticedAndDoesNotDisturbIt() throws Exception {
    Station two = new Station(job.start(2), process(2), 0);
    callOneAt(job.address(2).getPort());
    assertLost("1: cannot reach process 1 on host-1", "process 2 answered instead");
    two.sendWord(zero.id, 7);
    assertThat(zero.receiveWord(two.id)).isEqualTo(7);
    assertThat(job.losses).isEmpty();
  }

  @Test
  void aRefusedCallNamesHostAndCause() throws Exception {
    Socket notListening = keep(new Socket());
    notListening.bind(new InetSocketAddress(LOOPBACK, 0));
    callOneAt(notListening.getLocalPort());
    assertLost("cannot reach process 1 on host-1", "127.0.0.1", "refused", "-iface");
  }

  @Test
  void aHostThatNeverAnswersIsLostAtTheDeadline() throws Exception {
    start(1);
    callOneAt(portThatIgnoresCalls());
    assertLost("cannot reach process 1 on host-1", "no answer in 1 s");
  }

  /** The kernel ignores calls to a listener whose backlog is full. */
  private int portThatIgnoresCalls() throws IOException {
    ServerSocket full = keep(new ServerSocket(0, 1, LOOPBACK));
    try {
      while (true) {
        keep(new Socket()).connect(full.getLocalSocketAddress(), 200);
      }
    } catch (SocketTimeoutException ignored) {
      return full.getLocalPort();
    }
  }

  @Test
  void aSilentProgramOnThisHostIsNotTakenForAProcessOnAnother() throws Exception {
    start(1);
    int port = keep(new ServerSocket(0, 1, LOOPBACK)).getLocalPort();
    job.publish(1, port + " 127.0.0.1 127.0.0.1", "elsewhere");
    assertThat(zero.port.link(ONE).offerWord(0, 0, 0, 0, 0)).isFalse();
    assertLost("cannot reach process 1 on host-1", "no answer in 1 s");
  }

  @Test
  void aProcessThatIsPausedWhenFirstCalledIsNotLost() throws Exception {
    start(1);
    callOneAt(job.address(1).getPort());
    assertThat(job.losses.poll(2, TimeUnit.SECONDS)).isNull();
    assertUndisturbed();
  }

  @Test
  void aProvenCallerMayPauseBeyondTheDeadline() throws IOException {
    start(1);
    Socket proven = call();
    shake(Handshake.asCaller(job.secret), proven);
    assertThat(proven.getInputStream().readNBytes(25)).hasSize(25);
    assertDropped(call());
    ByteBuffer hello = ByteBuffer.allocate(25).putLong(99).putInt(1).putLong(99).putInt(0);
    proven.getOutputStream().write(hello.array());
    assertThat(proven.getInputStream().read()).as("chosen").isOne();
  }

  @Test
  void anAddressThatIsSilentGivesWayToTheNext() throws IOException {
    int port = job.address(1).getPort();
    keep(new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.2")));
    job.publish(1, port + " 127.0.0.1 127.0.0.2 127.0.0.1", "elsewhere");
    Station one = new Station(job.start(1), process(1), 0);
    zero.sendWord(ONE, 7);
    assertThat(one.receiveWord(zero.id)).isEqualTo(7);
    assertThat(job.losses).isEmpty();
  }

  @Test
  void aPeerThatGoesEarlyIsLostAfterItsLastFrames() throws Exception {
    TcpTransport peer = job.start(1);
    new Station(peer, process(1), 0).sendWord(zero.id, 7);
    peer.close();
    assertLost("1: lost the connection to process 1 on host-1", "closed it");
    assertThat(zero.receiveWord(ONE)).isEqualTo(7);
  }

  @Test
  void aPeerMayGoOnceThisProcessHasFinished() throws IOException {
    TcpTransport peer = job.start(1);
    new Station(peer, process(1), 0).sendWord(zero.id, 7);
    assertThat(zero.receiveWord(ONE)).isEqualTo(7);
    transport.finish();
    peer.close();
    Station.await("the end", () -> transport.connection(process(1)).outflow() == null);
    transport.close();
    assertThat(job.losses).isEmpty();
  }

  @Test
  void addressesOnANetworkOfThisHostComeFirstAndItsOwnLast() {
    List<Interfaces.Subnet> own =
        List.of(
            new Interfaces.Subnet(InetAddress.ofLiteral("127.17.0.1"), 16),
            new Interfaces.Subnet(InetAddress.ofLiteral("127.1.4.1"), 22));
    List<InetAddress> theirs =
        List.of("127.17.0.1", "127.1.8.2", "::1", "127.1.7.2").stream()
            .map(InetAddress::ofLiteral)
            .toList();
    assertThat(Interfaces.bestFirst(theirs, own))
        .containsExactly(theirs.get(3), theirs.get(1), theirs.get(2), theirs.get(0));
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.add(resource);
    return resource;
  }

  private Socket call() throws IOException {
    return keep(new Socket(LOOPBACK, job.address(0).getPort()));
  }

  private void callOneAt(int port) {
    job.publish(1, port + " 127.0.0.1", "here");
    assertThat(zero.port.link(ONE).offerWord(0, 0, 0, 0, 0)).isFalse();
  }

  private static void shake(Handshake handshake, Socket socket) throws IOException {
    handshake.complete(socket.getInputStream(), socket.getOutputStream());
  }

  /** It gets no more than a handshake's bytes. */
  private static void assertDropped(Socket socket) throws IOException {
    try {
      assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(56);
    } catch (SocketException e) {
      assertThat(e).hasMessageContaining("reset");
    }
  }

  private void assertLost(String... words) throws InterruptedException {
    assertThat(job.losses.poll(30, TimeUnit.SECONDS)).contains(words);
  }

  private void assertUndisturbed() throws IOException {
    new Station(job.start(1), process(1), 0).sendWord(zero.id, 7);
    assertThat(zero.receiveWord(ONE)).isEqualTo(7);
    assertThat(job.losses).isEmpty();
  }
}
