package cohort.internal.engine;

import static cohort.internal.engine.EndpointLifeTest.endpointOf;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Op;
import cohort.Request;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Long messages between two endpoints of one process. */
class LoanTest {
  private static final int LONG = 1 << 20;

  private interface Pair {
    void run(Comm sender, Comm receiver) throws Exception;
  }

  private static void withPair(Layout layout, Pair pair) {
    layout.run(
        1,
        world -> {
          List<Comm> both = world.createEndpoints(2);
          pair.run(both.get(0), both.get(1));
        });
  }

  /** No chunk can be filled while the sender's lock is held, so the data went straight across. */
  @OnEveryLayout
  void theReceiverCopiesWithNoHelpFromTheSender(Layout layout) {
    withPair(
        layout,
        (sender, receiver) -> {
          for (int length : new int[] {(32 << 10) + 1, 3 * LONG + 5}) {
            int[] sent = new Random(length).ints(length).toArray();
            int[] got = new int[length];
            Request send = sender.isend(Buf.of(sent), 1, 0);
            endpointOf(sender).lock();
            try {
              Together.run(1, _ -> receiver.recv(Buf.of(got), 0, 0));
            } finally {
              endpointOf(sender).unlock();
            }
            send.await();
            assertThat(Arrays.mismatch(got, sent)).isEqualTo(-1);
          }
        });
  }

  @OnEveryLayout
  void aSendOf128KiBStillNeedsNoReceive(Layout layout) {
    withPair(
        layout,
        (sender, receiver) -> {
          sender.send(Buf.of(new byte[128 << 10]), 1, 0);
          assertThat(receiver.probe(0, 0).bytes()).isEqualTo(128 << 10);
        });
  }

  @OnEveryLayout
  void bothSidesCopyStridedDataAndReuseTheirBuffersAtOnce(Layout layout) {
    withPair(
        layout,
        (sender, receiver) ->
            Together.run(
                2,
                side -> {
                  Random sizes = new Random(1);
                  int[] data = new int[300_000];
                  for (int round = 0; round < 100; round++) {
                    int count = 33_000 + sizes.nextInt(60_000);
                    int stride = 1 + (round + side * (round / 3)) % 3;
                    int base = round;
                    Buf buf = Buf.of(data, 0, 1, Datatype.INT.vector(count, 1, stride));
                    if (side == 0) {
                      Arrays.setAll(data, i -> base + i / stride);
                      sender.send(buf, 1, 0);
                    } else {
                      receiver.recv(buf, 0, 0);
                      assertThat(
                              IntStream.range(0, count).filter(i -> data[i * stride] != base + i))
                          .isEmpty();
                    }
                    Arrays.fill(data, -1);
                  }
                }));
  }

  @OnEveryLayout
  void reductionsCombineStraightFromTheSender(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> mine = world.createEndpoints(2);
          Together.run(
              2,
              thread -> {
                Comm comm = mine.get(thread);
                double[] values = new double[200_003];
                Arrays.setAll(values, i -> i + comm.rank());
                double[] sums = new double[values.length];
                comm.allreduce(Buf.of(values), Buf.of(sums), Op.SUM);
                comm.scan(Buf.of(values), Op.MIN);
                assertThat(
                        IntStream.range(0, sums.length)
                            .filter(i -> sums[i] != 4.0 * i + 6 || values[i] != i))
                    .isEmpty();
              });
        });
  }

  @OnEveryLayout
  void aShortBufferIsFilledAndNoMore(Layout layout) {
    withPair(
        layout,
        (sender, receiver) -> {
          byte[] sent = new byte[LONG];
          Arrays.fill(sent, (byte) 1);
          byte[] got = new byte[LONG];
          Request send = sender.isend(Buf.of(sent), 1, 0);
          assertFails(ErrorClass.TRUNCATE, () -> receiver.recv(Buf.of(got, 0, 200_001), 0, 0));
          send.await();
          assertThat(Arrays.mismatch(got, sent)).isEqualTo(200_001);
        });
  }

  @OnEveryLayout
  void aClosedArenaFailsTheSidesThatNeededIt(Layout layout) {
    withPair(
        layout,
        (sender, receiver) -> {
          Buf heap = Buf.of(new byte[LONG]);
          Request send;
          try (Arena arena = Arena.ofShared()) {
            send = sender.isend(Buf.of(arena.allocate(LONG)), 1, 0);
          }
          assertFails(ErrorClass.BUFFER, () -> receiver.recv(heap, 0, 0), "rank 0 could not read");
          assertFails(ErrorClass.BUFFER, send::await, "cannot use the buffer");
          Request receive;
          try (Arena arena = Arena.ofShared()) {
            receive = receiver.irecv(Buf.of(arena.allocate(LONG)), 0, 0);
          }
          sender.send(heap, 1, 0);
          assertFails(ErrorClass.BUFFER, receive::await, "cannot use the buffer");
        });
  }

  @OnEveryLayout
  void aConfinedBufferStaysWithItsOwner(Layout layout) {
    withPair(
        layout,
        (sender, receiver) ->
            Together.run(
                2,
                side -> {
                  for (int confinedSide = 0; confinedSide < 2; confinedSide++) {
                    try (Arena arena =
                        side == confinedSide ? Arena.ofConfined() : Arena.ofShared()) {
                      MemorySegment data = arena.allocate(2 * LONG);
                      MemorySegment sevens = arena.allocate(2 * LONG).fill((byte) 7);
                      if (side == 0) {
                        sender.send(Buf.of(sevens), 1, 0);
                      } else {
                        receiver.recv(Buf.of(data), 0, 0);
                        assertThat(data.mismatch(sevens)).isEqualTo(-1);
                      }
                    }
                  }
                }));
  }
}
