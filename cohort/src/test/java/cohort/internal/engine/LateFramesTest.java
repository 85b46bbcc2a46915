package cohort.internal.engine;

import static cohort.internal.engine.EndpointLifeTest.endpointOf;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Request;
import cohort.internal.transport.Frame;
import cohort.testing.Layout;
import cohort.testing.Together;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Frames that are taken in later than they might have been. */
class LateFramesTest {
  @Test
  void messagesForRecentlyFreedContextsAreDropped() {
    Mpi.runThreads(
        2,
        world -> {
          for (int round = 0; round < 3; round++) {
            List<Comm> copies = new ArrayList<>();
            while (copies.size() < Tombstones.KEPT) {
              copies.add(world.dup());
            }
            if (world.rank() == 1) {
              copies.forEach(Comm::free);
              world.send(Buf.EMPTY, 0, 0);
              world.recv(Buf.EMPTY, 0, 0);
              assertThat(endpointOf(world).matcher.hasUnexpected()).isFalse();
            } else {
              world.recv(Buf.EMPTY, 1, 0);
              copies.forEach(copy -> copy.send(Buf.EMPTY, 1, 0));
              world.send(Buf.EMPTY, 1, 0);
            }
          }
        });
  }

  @Test
  void creditBoundsWhatIsKeptForAContextFreedLongAgo() {
    int bytes = 64 << 10;
    Mpi.runThreads(
        2,
        world -> {
          Comm copy = world.dup();
          if (world.rank() == 1) {
            copy.free();
            for (int i = 0; i < 2 * Tombstones.KEPT; i++) {
              world.session().self().dup().free();
            }
          }
          world.barrier();
          if (world.rank() == 0) {
            List<Request> sends = new ArrayList<>();
            while (sends.size() < 2 * Protocol.CREDIT_BYTES / bytes) {
              sends.add(copy.isend(Buf.of(new byte[bytes]), 1, 0));
            }
            world.ssend(Buf.EMPTY, 1, 0);
            sends.removeIf(send -> send.test().isPresent());
            assertThat((long) sends.size() * bytes).isGreaterThanOrEqualTo(Protocol.CREDIT_BYTES);
            sends.forEach(Request::cancel);
            Request.awaitAll(sends);
          } else {
            world.recv(Buf.EMPTY, 0, 0);
          }
          world.barrier();
        });
  }

  /** As when a receive that is starting looks into a TCP link, and leaves what it sees there. */
  @Test
  void aFragmentThatItsOwnerLandedSurvivesDeliveryByAnotherThread() {
    Mpi.runThreads(
        1,
        world -> {
          Context context = ((PointToPointCalls) world).context();
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(1000);
            Request request = world.irecv(Buf.of(buffer, Datatype.BYTE), 0, 0);
            Frame frame = new Frame();
            frame.kind = Protocol.MESSAGE;
            frame.a = context.id;
            frame.c = 1000;
            frame.length = 200;
            frame.memory = Arena.ofAuto().allocate(200).fill((byte) 7);
            deliver(context, frame);
            frame.kind = Protocol.MORE;
            frame.length = 800;
            context.endpoint.lock();
            context.endpoint.landing(context.endpoint.id, frame).fill((byte) 7);
            context.endpoint.unlock();
            frame.hasLanded = true;
            Together.run(1, _ -> deliver(context, frame));
            request.await();
            assertThat(buffer.mismatch(arena.allocate(1000).fill((byte) 7))).isEqualTo(-1);
          }
        });
  }

  /** Such a link would hold bare addresses of memory that is about to be unmapped. */
  @Test
  void noLinkToAForgottenProcessOpensLater() {
    CyclicBarrier together = new CyclicBarrier(2);
    Layout.PROCESSES.run(
        2,
        world -> {
          Context context = ((PointToPointCalls) world).context();
          context.endpoint.engine.background.stop();
          together.await();
          if (world.rank() == 1) {
            world.send(Buf.EMPTY, 0, 0);
          }
          together.await();
          if (world.rank() == 0) {
            context.endpoint.forget(context.members.get(1).process());
            assertThat(world.iprobe(Comm.ANY_SOURCE, 0)).isEmpty();
          }
        });
  }

  private static void deliver(Context context, Frame frame) {
    context.endpoint.lock();
    context.peer(0).inbox.deliver(frame);
    context.endpoint.unlock();
  }

  /** Each of rank 0's receives finds its message waiting, and so needs no poll. */
  @Test
  void aSlowRunOfReceivesHoldsUpNoOtherPeer() {
    int words = 1500;
    CountDownLatch begun = new CountDownLatch(1);
    CountDownLatch served = new CountDownLatch(1);
    Mpi.runThreads(
        3,
        world -> {
          Buf word = Buf.of(new long[1]);
          if (world.rank() == 0) {
            Request other = world.irecv(Buf.EMPTY, 2, 0);
            world.send(Buf.EMPTY, 1, 0);
            world.recv(word, 1, 0);
            begun.countDown();
            int received = 1;
            for (; received < words && !served.await(3, TimeUnit.MILLISECONDS); received++) {
              world.recv(word, 1, 0);
            }
            assertThat(received).isLessThan(words);
            for (; received < words; received++) {
              world.recv(word, 1, 0);
            }
            other.await();
          } else if (world.rank() == 1) {
            world.recv(Buf.EMPTY, 0, 0);
            for (int i = 0; i < words; i++) {
              world.send(word, 0, 0);
            }
          } else {
            begun.await();
            world.ssend(Buf.EMPTY, 0, 0);
            served.countDown();
          }
        });
  }
}
