package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

class SendReceiveTest {
  /** Around each change of frame form, chunk and protocol. */
  static final int[] SIZES = {
    0,
    1,
    7,
    8,
    9,
    40,
    41,
    128,
    129,
    1000,
    8192,
    8193,
    32768,
    32769,
    131072,
    1 << 20,
    (1 << 20) + 1,
    5_000_001
  };

  static byte[] noise(int length, long seed) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  @OnEveryLayout
  void everySizeArrivesWholeInEveryMode(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int size : SIZES) {
            for (int mode = 0; mode < 3; mode++) {
              byte[] expected = noise(size, size + mode);
              if (world.rank() == 0) {
                switch (mode) {
                  case 0 -> world.send(Buf.of(expected), 1, size);
                  case 1 -> world.ssend(Buf.of(expected), 1, size);
                  default -> world.bsend(Buf.of(expected), 1, size);
                }
              } else {
                byte[] got = new byte[size + 2];
                Status status = world.recv(Buf.of(got, 1, size + 1), 0, Comm.ANY_TAG);
                assertThat(status).isEqualTo(new Status(0, size, size, false));
                assertThat(Arrays.equals(got, 1, size + 1, expected, 0, size)).isTrue();
                assertThat(new byte[] {got[0], got[size + 1]}).containsOnly(0);
              }
            }
          }
        });
  }

  @OnEveryLayout
  void messagesThatArriveBeforeTheirReceiveAreKept(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request.awaitAll(
                IntStream.of(SIZES).mapToObj(n -> world.isend(Buf.of(noise(n, n)), 1, n)).toList());
            return;
          }
          for (int i = SIZES.length - 1; i >= 0; i--) {
            byte[] got = new byte[SIZES[i]];
            world.recv(Buf.of(got), 0, SIZES[i]);
            assertThat(Arrays.equals(got, noise(SIZES[i], SIZES[i]))).isTrue();
          }
        });
  }

  @OnEveryLayout
  void typesMayDifferInLayoutAndMemory(Layout layout) {
    int n = 200_003;
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            double[] source = IntStream.range(0, 2 * n).asDoubleStream().toArray();
            world.send(Buf.of(source, 0, 1, Datatype.DOUBLE.vector(n, 1, 2)), 1, 0);
            return;
          }
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment target = arena.allocate(ValueLayout.JAVA_DOUBLE, 3L * n);
            Status status = world.recv(Buf.of(target, 0, 1, Datatype.DOUBLE.vector(n, 1, 3)), 0, 0);
            assertThat(status.count(Datatype.DOUBLE)).isEqualTo(n);
            double[] expected = new double[3 * n];
            Arrays.setAll(expected, i -> i % 3 == 0 ? i / 3 * 2 : 0);
            assertThat(Arrays.equals(target.toArray(ValueLayout.JAVA_DOUBLE), expected)).isTrue();
          }
        });
  }

  @OnEveryLayout
  void fourMebibytesAreSentWhileTheReceiverStaysOutsideMpi(Layout layout) {
    CountDownLatch sent = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          byte[] message = new byte[128 << 10];
          if (world.rank() == 1) {
            sent.await();
          }
          for (int i = 0; i < 32; i++) {
            if (world.rank() == 0) {
              message[message.length - 1] = (byte) i;
              world.send(Buf.of(message), 1, 0);
            } else {
              world.recv(Buf.of(message), 0, 0);
              assertThat(message[message.length - 1]).isEqualTo((byte) i);
            }
          }
          sent.countDown();
        });
  }

  @OnEveryLayout
  void aStartedTransferFinishesWhileItsSenderIsOutsideMpi(Layout layout) {
    CountDownLatch received = new CountDownLatch(1);
    byte[] message = noise(6 << 20, 1);
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request request = world.isend(Buf.of(message), 1, 0);
            received.await();
            request.await();
          } else {
            byte[] got = new byte[message.length];
            world.recv(Buf.of(got), 0, 0);
            received.countDown();
            assertThat(Arrays.equals(got, message)).isTrue();
          }
        });
  }

  @OnEveryLayout
  void aSynchronousSendWaitsForItsReceive(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request request = world.issend(Buf.of(new int[] {7}), 1, 0);
            world.recv(Buf.EMPTY, 1, 1);
            assertThat(request.test()).isEmpty();
            world.send(Buf.EMPTY, 1, 2);
            request.await();
          } else {
            world.probe(0, 0);
            world.send(Buf.EMPTY, 0, 1);
            world.recv(Buf.EMPTY, 0, 2);
            world.recv(Buf.of(new int[1]), 0, 0);
          }
        });
  }

  @OnEveryLayout
  void sendrecvShiftsRoundARingOfAnySize(Layout layout) {
    for (int ranks : new int[] {1, 2, 5}) {
      layout.run(
          ranks,
          world -> {
            int right = (world.rank() + 1) % ranks;
            int left = (world.rank() + ranks - 1) % ranks;
            for (int size : new int[] {3, 3 << 20}) {
              byte[] mine = noise(size, world.rank());
              byte[] got = new byte[size];
              Status status = world.sendrecv(Buf.of(mine), right, 4, Buf.of(got), left, 4);
              assertThat(status).isEqualTo(new Status(left, 4, size, false));
              assertThat(Arrays.equals(got, noise(size, left))).isTrue();
              world.sendrecvReplace(Buf.of(got), left, 5, right, 5);
              assertThat(Arrays.equals(got, mine)).isTrue();
            }
          });
    }
  }

  @OnEveryLayout
  void theNullProcessMovesNothing(Layout layout) {
    layout.run(
        1,
        world -> {
          int[] value = {9};
          Status nothing = new Status(Comm.PROC_NULL, Comm.ANY_TAG, 0, false);
          world.ssend(Buf.of(value), Comm.PROC_NULL, 0);
          world.bsend(Buf.of(value), Comm.PROC_NULL, 0);
          assertThat(world.recv(Buf.of(value), Comm.PROC_NULL, 0)).isEqualTo(nothing);
          assertThat(world.probe(Comm.PROC_NULL, 0)).isEqualTo(nothing);
          assertThat(world.iprobe(Comm.PROC_NULL, 0)).contains(nothing);
          assertThat(world.mprobe(Comm.PROC_NULL, 0).recv(Buf.of(value))).isEqualTo(nothing);
          assertThat(value).containsExactly(9);
        });
  }

  @OnEveryLayout
  void aTruncatedReceiveFillsItsRangeOnlyAndThrows(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int size : SIZES) {
            for (int room : new int[] {0, size / 2}) {
              if (size == 0) {
                continue;
              }
              byte[] message = noise(size, size);
              if (world.rank() == 0) {
                world.send(Buf.of(message), 1, 3);
                continue;
              }
              byte[] got = new byte[size];
              assertFails(
                  ErrorClass.TRUNCATE,
                  () -> world.recv(Buf.of(got, 0, room), 0, 3),
                  "recv on rank 1",
                  size + " bytes");
              Arrays.fill(message, room, size, (byte) 0);
              assertThat(Arrays.equals(got, message)).isTrue();
            }
          }
        });
  }

  @OnEveryLayout
  void badArgumentsAreNamedAndLeaveTheCommunicatorUsable(Layout layout) {
    layout.run(
        1,
        world -> {
          Buf buf = Buf.of(new int[] {5});
          assertFails(ErrorClass.RANK, () -> world.send(buf, 7, 0), "send", "7");
          assertFails(ErrorClass.RANK, () -> world.isend(buf, Comm.ANY_SOURCE, 0), "isend", "-1");
          assertFails(ErrorClass.RANK, () -> world.irecv(buf, -9, 0), "irecv", "-9");
          assertFails(ErrorClass.TAG, () -> world.send(buf, 0, Comm.ANY_TAG), "send", "-1");
          assertFails(ErrorClass.TAG, () -> world.probe(0, -3), "probe", "-3");
          Buf readOnly = Buf.of(ByteBuffer.allocateDirect(4).asReadOnlyBuffer());
          assertFails(ErrorClass.BUFFER, () -> world.recv(readOnly, 0, 0), "read-only");
          Comm freed = world.dup();
          freed.free();
          assertFails(ErrorClass.COMM, () -> freed.send(buf, 0, 0), "send", "freed");
          assertFails(ErrorClass.COMM, freed::free, "free", "freed");

          int[] got = new int[1];
          world.sendrecv(buf, 0, Integer.MAX_VALUE, Buf.of(got), 0, Integer.MAX_VALUE);
          assertThat(got).containsExactly(5);
        });
  }

  @OnEveryLayout
  void aDuplicateKeepsItsMessagesApartEvenBeforeItIsMade(Layout layout) {
    layout.run(
        2,
        world -> {
          int[] got = new int[1];
          if (world.rank() == 0) {
            world.dup().send(Buf.of(new int[] {1}), 1, 0);
            world.send(Buf.of(new int[] {2}), 1, 0);
          } else {
            world.recv(Buf.of(got), Comm.ANY_SOURCE, Comm.ANY_TAG);
            assertThat(got).containsExactly(2);
            world.dup().recv(Buf.of(got), Comm.ANY_SOURCE, Comm.ANY_TAG);
            assertThat(got).containsExactly(1);
          }
        });
  }
}
