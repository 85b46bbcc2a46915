package cohort;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;

class CancelTest {
  private static final int[] INTS = {1, 50, 20_000, 300_000};

  @OnEveryLayout
  void aCancelledReceiveLeavesTheMessageForTheNextStart(Layout layout) {
    layout.run(
        1,
        world -> {
          int[] got = new int[1];
          PersistentRequest request = world.recvInit(Buf.of(got), Comm.ANY_SOURCE, 0);
          request.start();
          request.cancel();
          world.send(Buf.of(new int[] {4}), 0, 0);
          assertThat(request.await().cancelled()).isTrue();
          assertThat(got).containsExactly(0);
          request.start();
          assertThat(request.await()).isEqualTo(new Status(0, 0, 4, false));
          assertThat(got).containsExactly(4);
        });
  }

  @OnEveryLayout
  void anUnmatchedSendIsCancelledWhileItsReceiverStaysOutsideMpi(Layout layout) {
    CountDownLatch cancelled = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          if (world.rank() == 1) {
            cancelled.await();
            assertThat(world.recv(Buf.EMPTY, 0, Comm.ANY_TAG).tag()).isEqualTo(1);
            return;
          }
          for (int ints : INTS) {
            Request request = world.issend(Buf.of(new int[ints]), 1, 0);
            request.cancel();
            request.cancel();
            assertThat(request.await().cancelled()).isTrue();
          }
          world.send(Buf.EMPTY, 1, 1);
          cancelled.countDown();
        });
  }

  @OnEveryLayout
  void cancelledSendsGiveTheirCreditBack(Layout layout) {
    layout.run(
        1,
        world -> {
          Buf buf = Buf.of(new byte[128 << 10]);
          for (int round = 0; round < 10; round++) {
            List<Request> sends = new ArrayList<>();
            for (int i = 0; i < 40; i++) {
              sends.add(world.issend(buf, 0, 0));
            }
            sends.reversed().forEach(Request::cancel);
            assertThat(Request.awaitAll(sends)).allMatch(Status::cancelled);
          }
          for (int i = 0; i < 32; i++) {
            world.send(buf, 0, 1);
          }
          assertThat(world.probe(0, Comm.ANY_TAG).tag()).isEqualTo(1);
        });
  }

  @OnEveryLayout
  void whenCancelsRaceEachMessageIsEitherReceivedOrCancelled(Layout layout) {
    List<Integer> delivered = new ArrayList<>();
    List<Integer> received = new ArrayList<>();
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            sendAndCancel(world, delivered);
          } else {
            receiveAndCancel(world, received);
          }
        });
    assertThat(received).isNotEmpty().isEqualTo(delivered);
  }

  private static void sendAndCancel(Comm world, List<Integer> delivered) {
    Random random = new Random(1);
    int[][] buffers = new int[4][INTS[INTS.length - 1]];
    for (int serial = 0; serial < 2_000; serial += buffers.length) {
      List<Request> sends = new ArrayList<>();
      for (int i = 0; i < buffers.length; i++) {
        buffers[i][0] = serial + i;
        Buf buf = Buf.of(buffers[i], 0, INTS[random.nextInt(INTS.length)]);
        sends.add(random.nextBoolean() ? world.isend(buf, 1, 0) : world.issend(buf, 1, 0));
      }
      sends.stream().filter(_ -> random.nextBoolean()).forEach(Request::cancel);
      List<Status> statuses = Request.awaitAll(sends);
      for (int i = 0; i < buffers.length; i++) {
        if (!statuses.get(i).cancelled()) {
          delivered.add(serial + i);
        }
      }
    }
    world.send(Buf.EMPTY, 1, 1);
  }

  private static void receiveAndCancel(Comm world, List<Integer> received) {
    Random random = new Random(2);
    int[] got = new int[INTS[INTS.length - 1]];
    while (true) {
      Request request = world.irecv(Buf.of(got), 0, Comm.ANY_TAG);
      if (random.nextBoolean() && request.peek().isEmpty()) {
        request.cancel();
      }
      Status status = request.await();
      if (status.tag() == 1) {
        return;
      }
      if (!status.cancelled()) {
        received.add(got[0]);
      }
    }
  }
}
