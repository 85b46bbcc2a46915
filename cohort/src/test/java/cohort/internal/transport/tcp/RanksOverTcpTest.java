package cohort.internal.transport.tcp;

import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Mpi;
import cohort.Request;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Station;
import cohort.testing.Layout;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a program sees of TCP, beyond what it sees of every layout. */
class RanksOverTcpTest {
  private static final Settings TCP = Settings.ofThisJvm().with(Setting.TRANSPORT, "tcp");

  @ParameterizedTest
  @CsvSource({
    "TRANSPORT, udp, COHORT_TRANSPORT) is \"udp\", auto or tcp",
    "INTERFACE, nope0, COHORT_INTERFACE) is \"nope0\", lo",
    "HOST_TIMEOUT, 0, COHORT_HOST_TIMEOUT) is \"0\", 1 to"
  })
  void aBadSettingIsNamed(Setting setting, String value, String found, String expected) {
    assertThatThrownBy(() -> Layout.TCP.run(2, usual -> usual.with(setting, value), _ -> {}))
        .hasMessageContainingAll(found, expected);
  }

  @Test
  void oneProcessThatSharesNoMemoryIsReachedByTcp() {
    Settings usual = Settings.ofThisJvm();
    ThreadRanks.run(List.of(usual, TCP, usual), 2, RanksOverTcpTest::passAround);
  }

  @Test
  void aTransferFinishesWhileBothRanksAreElsewhere() {
    byte[] target = new byte[30 << 20];
    CountDownLatch arrived = new CountDownLatch(1);
    Layout.TCP.run(
        2,
        world -> {
          if (world.rank() == 0) {
            byte[] source = new byte[target.length];
            Arrays.fill(source, (byte) 1);
            Request request = world.isend(Buf.of(source), 1, 0);
            arrived.await();
            request.await();
          } else {
            Request request = world.irecv(Buf.of(target), 0, 0);
            Station.await("the last byte", () -> target[target.length - 1] == 1);
            arrived.countDown();
            assertThat(request.await().source()).isZero();
          }
        });
  }

  @Test
  void burstsArriveInOrderWhileTheirSenderIsElsewhere() {
    CyclicBarrier received = new CyclicBarrier(2);
    Layout.TCP.run(
        2,
        world -> {
          for (int round = 0; round < 200; round++) {
            List<Request> requests = new ArrayList<>();
            for (int i = 0; i < 50; i++) {
              int[] values = new int[1 + i % 5];
              if (world.rank() == 0) {
                values[0] = i;
                requests.add(world.isend(Buf.of(values), 1, 0));
              } else {
                world.recv(Buf.of(values), 0, 0);
                assertThat(values[0]).isEqualTo(i);
              }
            }
            received.await();
            Request.awaitAll(requests);
          }
        });
  }

  /** Enough rounds for the connection to move to native calls on the way. */
  @Test
  void longMessagesFillEveryKindOfBufferAndNothingBeyond() {
    Layout.TCP.run(
        2,
        world -> {
          int other = 1 - world.rank();
          Random sizes = new Random(1);
          for (int round = 0; round < 60; round++) {
            long first = round * 1_000_003L;
            long[] sent = LongStream.range(first, first + 3000 + sizes.nextInt(300_000)).toArray();
            long[] got = new long[sent.length + 1];
            try (Arena arena = Arena.ofConfined()) {
              MemorySegment confined = arena.allocate(JAVA_LONG, sent.length);
              Buf target = Buf.of(confined, 0, sent.length, Datatype.LONG);
              world.sendrecv(Buf.of(sent), other, 0, target, other, 0);
              world.sendrecv(target, other, 0, Buf.of(got), other, 0);
            }
            assertThat(Arrays.mismatch(sent, got)).isEqualTo(sent.length);
            Buf half = Buf.of(got, 0, sent.length / 2);
            assertFails(
                ErrorClass.TRUNCATE,
                () -> world.sendrecv(Buf.of(sent, 1, sent.length - 1), other, 0, half, other, 0));
            assertThat(got[sent.length / 2 - 1]).isEqualTo(sent[sent.length / 2]);
            assertThat(got[sent.length / 2]).isEqualTo(sent[sent.length / 2]);
          }
        });
  }

  @Test
  void virtualThreadsPassMessages() {
    Layout.TCP.run(
        3,
        world -> {
          try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int round = 0; round < 100; round++) {
              virtual.submit(() -> passAround(world)).get();
            }
          }
        });
  }

  @Test
  void aThousandEndpointsEachShareAFewDescriptorsAndLeaveNone() {
    int each = 1000;
    Layout.TCP.run(2, RanksOverTcpTest::passAround);
    int before = descriptors();
    AtomicInteger during = new AtomicInteger();
    CyclicBarrier all = new CyclicBarrier(2 * each, () -> during.set(descriptors()));
    Mpi.Program program =
        world -> {
          int opposite = (world.rank() + each) % world.size();
          int[] sent = new int[1000];
          int[] got = new int[sent.length];
          Arrays.fill(sent, world.rank());
          world.sendrecv(Buf.of(sent), opposite, 0, Buf.of(got), opposite, 0);
          assertThat(got).containsOnly(opposite);
          all.await();
        };
    ThreadRanks.run(List.of(TCP, TCP), each, program);
    assertThat(during.get() - before).isLessThan(20);
    assertThat(descriptors()).isLessThanOrEqualTo(before);
  }

  private static void passAround(Comm world) {
    int from = (world.rank() + world.size() - 1) % world.size();
    int[] got = new int[1];
    int to = (world.rank() + 1) % world.size();
    world.sendrecv(Buf.of(new int[] {world.rank()}), to, 0, Buf.of(got), from, 0);
    assertThat(got).containsExactly(from);
  }

  private static int descriptors() {
    return new File("/proc/self/fd").list().length;
  }
}
