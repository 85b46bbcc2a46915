package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

class PartitionedTest {
  private static void awaitArrival(PartitionedReceive receive, int partition) {
    while (!receive.parrived(partition)) {
      Thread.onSpinWait();
    }
  }

  @OnEveryLayout
  void threadsMarkAndUsePartitionsThatTheSidesCutDifferently(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int length : new int[] {12, 12_000, 1_200_000}) {
            int[] data = new int[length];
            if (world.rank() == 0) {
              produce(world.psendInit(Buf.of(data), 4, 1, 7), data);
            } else {
              consume(world.precvInit(Buf.of(data), 3, 0, 7), data);
            }
          }
        });
  }

  private static void produce(PartitionedSend send, int[] data) throws Exception {
    int each = data.length / 4;
    for (int round = 0; round < 3; round++) {
      int base = round;
      send.start();
      Together.run(
          4,
          part -> {
            IntStream.range(part * each, (part + 1) * each).forEach(i -> data[i] = base + i);
            send.pready(part);
          });
      send.await();
    }
    send.free();
  }

  private static void consume(PartitionedReceive receive, int[] data) throws Exception {
    int each = data.length / 3;
    for (int round = 0; round < 3; round++) {
      int base = round;
      receive.start();
      Together.run(
          3,
          part -> {
            awaitArrival(receive, part);
            assertThat(
                    IntStream.range(part * each, (part + 1) * each)
                        .filter(i -> data[i] != base + i))
                .isEmpty();
          });
      assertThat(receive.isActive()).isTrue();
      assertThat(receive.await()).isEqualTo(new Status(0, 7, 4L * data.length, false));
    }
    receive.free();
  }

  @OnEveryLayout
  void aPartitionArrivesBeforeTheOthersAreReady(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            PartitionedSend send = world.psendInit(Buf.of(new int[] {1, 2, 3, 4, 5, 6}), 6, 1, 0);
            send.start();
            send.preadyList(5, 0, 4);
            world.barrier();
            assertThat(send.test()).isEmpty();
            send.preadyRange(1, 3);
            send.await();
            return;
          }
          int[] got = new int[6];
          PartitionedReceive receive = world.precvInit(Buf.of(got), 3, 0, 0);
          assertThat(receive.parrived(0)).as("inactive").isTrue();
          receive.start();
          awaitArrival(receive, 2);
          assertThat(receive.parrived(0) || receive.parrived(1)).isFalse();
          assertThat(got).containsExactly(1, 0, 0, 0, 5, 6);
          world.barrier();
          receive.await();
          assertThat(got).containsExactly(1, 2, 3, 4, 5, 6);
        });
  }

  @OnEveryLayout
  void requestsMatchInTheOrderMadeAndNeverAnOrdinaryOne(Layout layout) {
    layout.run(
        2,
        world -> {
          int other = 1 - world.rank();
          int[] got = new int[2];
          Request wildcard = world.irecv(Buf.EMPTY, Comm.ANY_SOURCE, Comm.ANY_TAG);
          PartitionedReceive first = world.precvInit(Buf.of(got, 0, 1), 1, other, 0);
          PartitionedSend one = world.psendInit(Buf.of(new int[] {1}), 1, other, 0);
          PartitionedSend two = world.psendInit(Buf.of(new int[] {2}), 1, other, 0);
          PartitionedReceive second = world.precvInit(Buf.of(got, 1, 1), 1, other, 0);
          PersistentRequest.startAll(two, first, one, second);
          two.pready(0);
          one.pready(0);
          Request.awaitAll(one, two, first, second);
          assertThat(got).containsExactly(1, 2);
          assertThat(wildcard.test()).isEmpty();
        });
  }

  @OnEveryLayout
  void aSenderMayRunStartsAhead(Layout layout) {
    layout.run(
        2,
        world -> {
          int[] data = new int[2];
          if (world.rank() == 0) {
            PartitionedSend send = world.psendInit(Buf.of(data), 2, 1, 0);
            for (int round = 0; round < 5; round++) {
              Arrays.fill(data, round);
              send.start();
              send.pready(round % 2);
              send.pready(1 - round % 2);
              send.await();
            }
          }
          world.barrier();
          if (world.rank() == 1) {
            PartitionedReceive receive = world.precvInit(Buf.of(data), 1, 0, 0);
            for (int round = 0; round < 5; round++) {
              receive.start();
              receive.toFuture().get();
              assertThat(data).containsExactly(round, round);
            }
          }
        });
  }

  @OnEveryLayout
  void aPartitionMayEndInsideTheReceiversElement(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            PartitionedSend send = world.psendInit(Buf.of(new int[] {1, 2, 3, 4, 5, 6}), 3, 1, 0);
            send.start();
            IntStream.of(1, 2, 0).forEach(send::pready);
            send.await();
            return;
          }
          int[] got = new int[10];
          PartitionedReceive receive =
              world.precvInit(Buf.of(got, 0, 2, Datatype.INT.vector(3, 1, 2)), 2, 0, 0);
          receive.start();
          receive.await();
          assertThat(got).containsExactly(1, 0, 2, 0, 3, 4, 0, 5, 0, 6);
        });
  }

  @OnEveryLayout
  void buffersOfUnequalSizesFailTheReceiveAndHangNobody(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int length : new int[] {1 << 22, 1 << 10}) {
            if (world.rank() == 0) {
              PartitionedSend send = world.psendInit(Buf.of(new byte[length]), 2, 1, 0);
              send.start();
              send.pready(1);
              send.pready(0);
              send.await();
            } else {
              PartitionedReceive receive = world.precvInit(Buf.of(new byte[4096]), 2, 0, 0);
              receive.start();
              assertFails(
                  length > 4096 ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
                  receive::await,
                  length + " bytes",
                  "4096");
            }
          }
        });
  }

  @OnEveryLayout
  void emptyBuffersAndTheNullProcessComplete(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int peer : new int[] {1 - world.rank(), Comm.PROC_NULL}) {
            PartitionedSend send = world.psendInit(Buf.EMPTY, 3, peer, 0);
            PartitionedReceive receive = world.precvInit(Buf.EMPTY, 2, peer, 0);
            PersistentRequest.startAll(send, receive);
            send.preadyList(0, 2, 1);
            awaitArrival(receive, 1);
            assertThat(Request.awaitAll(receive, send).getFirst().source()).isEqualTo(peer);
          }
        });
  }

  @OnEveryLayout
  void misuseIsRefusedAndMarksNothing(Layout layout) {
    layout.run(
        1,
        world -> {
          Buf six = Buf.of(new int[6]);
          assertFails(ErrorClass.ARG, () -> world.psendInit(six, 0, 0, 0), "0 partitions");
          assertFails(ErrorClass.COUNT, () -> world.psendInit(six, 4, 0, 0), "6 elements", "4");
          assertFails(ErrorClass.RANK, () -> world.precvInit(six, 1, Comm.ANY_SOURCE, 0));
          assertFails(ErrorClass.TAG, () -> world.precvInit(six, 1, 0, Comm.ANY_TAG), "wildcard");
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment sent = arena.allocate(3).fill((byte) 9);
            MemorySegment got = arena.allocate(3);
            PartitionedSend send = world.psendInit(Buf.of(sent), 3, 0, 0);
            PartitionedReceive receive = world.precvInit(Buf.of(got), 1, 0, 0);
            assertFails(ErrorClass.REQUEST, () -> send.pready(0), "not been started");
            PersistentRequest.startAll(send, receive);
            send.pready(1);
            assertFails(ErrorClass.ARG, () -> send.pready(3), "0 to 2");
            assertFails(ErrorClass.ARG, () -> receive.parrived(-1), "0 to 0");
            assertFails(ErrorClass.ARG, () -> send.preadyRange(2, 0), "backwards");
            assertFails(ErrorClass.REQUEST, () -> send.preadyRange(0, 2), "partition 1", "twice");
            assertFails(ErrorClass.REQUEST, () -> send.preadyList(0, 1), "partition 1");
            assertFails(ErrorClass.REQUEST, () -> send.preadyList(2, 0, 2), "partition 2");
            assertFails(ErrorClass.REQUEST, send::free, "under way");
            assertFails(ErrorClass.REQUEST, receive::cancel, "under way");
            Together.run(1, _ -> assertFails(ErrorClass.BUFFER, () -> send.pready(0), "ofShared"));
            send.preadyList(0, 2);
            Request.awaitAll(send, receive);
            assertThat(got.mismatch(sent)).isEqualTo(-1);
          }
        });
  }
}
