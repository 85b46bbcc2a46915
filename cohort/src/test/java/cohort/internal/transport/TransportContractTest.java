package cohort.internal.transport;

import static cohort.internal.transport.Station.KIND;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.internal.data.Span;
import cohort.internal.os.Libc;
import cohort.internal.os.SharedMemory;
import cohort.internal.transport.memory.MemoryTransport;
import cohort.internal.transport.tcp.LoopbackJob;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine relies on in every {@link Transport}. */
@ParameterizedClass
@EnumSource(TransportContractTest.Kind.class)
class TransportContractTest {
  enum Kind {
    MEMORY_WITHIN_A_PROCESS,
    MEMORY,
    MEMORY_WITHOUT_NATIVE_CALLS,
    TCP,
    /** After the move to native calls, with payloads that land. */
    BUSY_TCP
  }

  private static final int[] SIZES = {
    0, 1, 8, 9, 127, 128, 129, 191, 8143, 8192, 16_385, 65_536, 262_144, 262_145, 9_000_001
  };

  private final Kind kind;
  private final List<Transport> transports = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Station left;
  private Station right;

  TransportContractTest(Kind kind) {
    this.kind = kind;
  }

  @BeforeEach
  void start() throws Exception {
    if (kind == Kind.TCP || kind == Kind.BUSY_TCP) {
      LoopbackJob job = new LoopbackJob(2, 30);
      transports.addAll(List.of(job.start(0), job.start(1)));
    } else {
      startMemory(kind == Kind.MEMORY_WITHIN_A_PROCESS ? 1 : 2);
    }
    left = open(0, 0);
    right = open(1, 1);
    if (kind == Kind.BUSY_TCP) {
      sendUntilPayloadsLand();
    }
  }

  private void sendUntilPayloadsLand() throws Exception {
    assumeTrue(Libc.isAvailable(), "needs native access");
    right.offersLanding = true;
    byte[] bytes = noise(3_000_001);
    while (right.landed == 0) {
      Future<?> sender = threads.submit(() -> left.send(right.id, span(bytes, true)));
      assertThat(right.receive(left.id, bytes.length)).isEqualTo(bytes);
      sender.get();
    }
  }

  private void startMemory(int processes) throws IOException {
    boolean nativeCalls = kind != Kind.MEMORY_WITHOUT_NATIVE_CALLS;
    Directory directory = new Directory();
    for (int rank = 0; rank < processes; rank++) {
      SharedMemory memory = MemoryTransport.createMemory(nativeCalls);
      ProcessId id = LoopbackJob.process(rank);
      directory.add(id, new Card("", 1, Map.of(MemoryTransport.NAME, "" + memory.address())));
      transports.add(new MemoryTransport(memory, id, directory, 16 << 20, processes, nativeCalls));
    }
  }

  @AfterEach
  void stop() {
    threads.close();
    transports.forEach(Transport::close);
  }

  private Station open(int side, int index) {
    int rank = side % transports.size();
    return new Station(transports.get(rank), LoopbackJob.process(rank), index);
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  private static Span span(byte[] bytes, boolean onHeap) {
    return Span.of(onHeap ? Buf.of(bytes) : Buf.of(Arena.ofAuto().allocateFrom(JAVA_BYTE, bytes)));
  }

  @Test
  void payloadsAndWordsArriveWholeAndInOrder() throws Exception {
    Future<?> sender =
        threads.submit(
            () -> {
              for (int size : SIZES) {
                left.send(right.id, span(noise(size), true));
                left.sendWord(right.id, size);
                left.send(right.id, span(noise(size), false));
              }
            });
    for (int size : SIZES) {
      assertThat(right.receive(left.id, size)).isEqualTo(noise(size));
      assertThat(right.receiveWord(left.id)).isEqualTo(size);
      assertThat(right.receive(left.id, size)).isEqualTo(noise(size));
    }
    sender.get();
    assertThat(right.linked).containsExactly(left.id);
  }

  /** With answers, words take a shared line; without, they outgrow a ring and wrap around one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void peekWordTakesOnlyTheWordDescribed(boolean answered) {
    Random random = new Random(1);
    for (int round = 0; round < 2_500; round++) {
      Word word = Word.any(random);
      word.send(left, right);
      word.receive(left, right, random.nextBoolean());
      if (answered) {
        word.send(right, left);
        word.receive(right, left, random.nextBoolean());
      }
    }
  }

  @Test
  void peekWordPassesNoOtherFrame() {
    Link link = right.port.link(left.id);
    assertThat(link.peekWord(KIND, 1, -2, Long.BYTES, 3)).isNull();
    for (int round = 0; round < 10; round++) {
      left.send(right.id, span(noise(Long.BYTES), true));
      left.sendWord(right.id, round);
      right.peek(left.id);
      assertThat(link.peekWord(KIND, 1, -2, Long.BYTES, 3)).isNull();
      assertThat(right.receive(left.id, Long.BYTES)).isEqualTo(noise(Long.BYTES));
      assertThat(right.receiveWord(left.id)).isEqualTo(round);
      assertThat(link.peekWord(KIND, 1, -2, Long.BYTES, 3)).isNull();
    }
  }

  private record Word(int kind, long a, long b, int length, long value) {
    /** Most share their high bits with the one before, which a link may then leave out. */
    static Word any(Random random) {
      long high = random.nextInt(4) == 0 ? -1L << 32 : 0;
      int length = random.nextInt(Long.BYTES + 1);
      return new Word(
          1 + random.nextInt(KIND),
          high | random.nextInt(2),
          high | Integer.toUnsignedLong(random.nextInt()),
          length,
          length == 0 ? 0 : random.nextLong() >>> (Long.SIZE - Byte.SIZE * length));
    }

    void send(Station from, Station to) {
      Station.await("room", () -> from.port.link(to.id).offerWord(kind, a, b, value, length));
    }

    void receive(Station from, Station to, boolean throughPeek) {
      Link link = to.port.link(from.id);
      Station.await(
          "the word", () -> to.port.poll() >= 0 && link.peekWord(kind, a, b, length, 3) != null);
      assertThat(link.peekWord(kind + 1, a, b, length, 3)).isNull();
      assertThat(link.peekWord(kind, a, b, length == 0 ? 1 : length - 1, 3)).isNull();
      for (long bit : new long[] {1, 2, 1L << 31, 1L << 32, 1L << 63}) {
        assertThat(link.peekWord(kind, a ^ bit, b, length, 3)).isNull();
        assertThat(link.peekWord(kind, a, b ^ bit, length, 3)).isNull();
      }
      if (throughPeek) {
        Frame frame = link.peek();
        assertThat(new Word(frame.kind, frame.a, frame.b, frame.length, frame.word))
            .isEqualTo(this);
      } else {
        assertThat(link.peekWord(kind, a, b, length, 0).word).isEqualTo(value);
      }
      link.consume();
    }
  }

  @Test
  void bothEndsMayStartAtOnce() throws Exception {
    Future<?> sender = threads.submit(() -> left.sendWord(right.id, 1));
    right.sendWord(left.id, 2);
    sender.get();
    assertThat(right.receiveWord(left.id)).isEqualTo(1);
    assertThat(left.receiveWord(right.id)).isEqualTo(2);
  }

  @Test
  void framesForAnEndpointThatIsNotOpenYetAreKept() {
    EndpointId late = new EndpointId(right.id.process(), 7);
    left.sendWord(late, 42);
    left.sendWord(right.id, 1);
    assertThat(right.receiveWord(left.id)).isEqualTo(1);
    Station opened = open(1, 7);
    assertThat(opened.receiveWord(left.id)).isEqualTo(42);
    assertThat(opened.linked).containsExactly(left.id);
  }

  @Test
  void anUnconsumedFrameStaysValidAndHoldsUpNoOtherEndpoint() throws Exception {
    left.send(right.id, span(noise(100), true));
    right.peek(left.id);
    Station other = open(1, 2);
    byte[] flood = noise(20 << 20);
    Future<?> sender = threads.submit(() -> left.send(other.id, span(flood, true)));
    assertThat(other.receive(left.id, flood.length)).isEqualTo(flood);
    sender.get();
    assertThat(right.receive(left.id, 100)).isEqualTo(noise(100));
  }

  @Test
  void aFrameWakesAnArmedPortEachTime() throws Exception {
    for (int round = 0; round < 20; round++) {
      right.port.arm(false);
      assertThat(right.port.arm(false)).isTrue();
      left.sendWord(right.id, round);
      right.awaitWake();
      assertThat(right.receiveWord(left.id)).isEqualTo(round);
      assertThat(right.port.link(left.id).peek()).isNull();
    }
  }

  @Test
  void aLinkThatNobodyReadsFillsUpAndWakesItsSenderWhenItHasRoom() throws Exception {
    left.sendWord(right.id, 0);
    right.receiveWord(left.id);
    Link link = left.port.link(right.id);
    byte[] bytes = noise(64 << 20);
    Outgoing outgoing = Station.outgoing(span(bytes, false));
    left.port.arm(true);
    while (link.offer(outgoing)) {
      assertThat(outgoing.position).as("bytes that were taken").isLessThan(bytes.length);
    }
    Future<byte[]> receiver = threads.submit(() -> right.receive(left.id, bytes.length));
    left.awaitWake();
    Station.await("room", () -> link.offer(outgoing) && outgoing.position == outgoing.end);
    assertThat(receiver.get()).isEqualTo(bytes);
  }

  @Test
  void anUnreadablePayloadSendsNothing() {
    left.sendWord(right.id, 1);
    for (int size : new int[] {16, 100_000}) {
      Outgoing outgoing;
      try (Arena arena = Arena.ofShared()) {
        outgoing = Station.outgoing(Span.of(Buf.of(arena.allocate(size))));
      }
      assertThatThrownBy(() -> left.port.link(right.id).offer(outgoing))
          .isInstanceOf(IllegalStateException.class);
      assertThat(outgoing.position).isZero();
    }
    left.sendWord(right.id, 2);
    assertThat(right.receiveWord(left.id)).isEqualTo(1);
    assertThat(right.receiveWord(left.id)).isEqualTo(2);
  }

  @Test
  void framesThatMayBeHeldLeaveWithoutAFlush() {
    left.mayHold = true;
    for (int burst = 0; burst < 100; burst++) {
      for (int i = 0; i < 20; i++) {
        left.sendWord(right.id, i);
      }
      for (int i = 0; i < 20; i++) {
        assertThat(right.receiveWord(left.id)).isEqualTo(i);
      }
    }
  }

  @Test
  void anInterruptedThreadIsServedAndStaysInterrupted() {
    Thread.currentThread().interrupt();
    for (int i = 0; i < 100; i++) {
      left.send(right.id, span(noise(1000), i % 2 == 0));
      assertThat(right.receive(left.id, 1000)).isEqualTo(noise(1000));
    }
    assertThat(Thread.interrupted()).isTrue();
  }
}
