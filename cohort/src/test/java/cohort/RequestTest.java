package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Request.Completion;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Most of these send to their own rank, which fixes what is complete when. */
class RequestTest {
  private static Request receive(Comm world, int tag) {
    return world.irecv(Buf.of(new int[1]), 0, tag);
  }

  /** Returns once the receive with this tag is complete. */
  private static void deliver(Comm world, int tag, int ints) {
    world.ssend(Buf.of(new int[ints]), 0, tag);
  }

  private static Status status(int tag) {
    return new Status(0, tag, 4, false);
  }

  private static Completion completion(int index, int tag) {
    return new Completion(index, status(tag));
  }

  @OnEveryLayout
  void nothingIsReportedBeforeItIsComplete(Layout layout) {
    layout.run(
        1,
        world -> {
          Request request = receive(world, 1);
          assertThat(request.test()).isEmpty();
          assertThat(request.peek()).isEmpty();
          assertThat(Request.testAll(request)).isEmpty();
          assertThat(Request.peekAll(request)).isEmpty();
          assertThat(Request.testAny(request)).isEmpty();
          assertThat(Request.peekAny(request)).isEmpty();
          assertThat(Request.testSome(request)).isEmpty();
          assertThat(Request.peekSome(request)).isEmpty();
          assertThat(request.isActive()).isTrue();

          deliver(world, 1, 1);
          assertThat(request.peek()).contains(status(1));
          assertThat(request.isActive()).isTrue();
          assertThat(request.test()).contains(status(1));
          assertThat(request.isActive()).isFalse();
          assertThat(request.await()).isEqualTo(status(1));
        });
  }

  @OnEveryLayout
  void anyAndSomeReportEachRequestOnceAndPeeksDoNotCount(Layout layout) {
    layout.run(
        1,
        world -> {
          Request[] group = new Request[7];
          for (int i = 1; i < group.length; i++) {
            group[i] = receive(world, 10 + i);
          }
          deliver(world, 12, 1);
          assertThat(Request.peekAny(group)).contains(completion(2, 12));
          assertThat(Request.testAny(group)).contains(completion(2, 12));
          deliver(world, 16, 1);
          deliver(world, 11, 1);
          List<Completion> both = List.of(completion(1, 11), completion(6, 16));
          assertThat(Request.peekSome(group)).isEqualTo(both);
          assertThat(Request.testSome(group)).isEqualTo(both);
          world.send(Buf.of(new int[1]), 0, 14);
          assertThat(Request.awaitAny(group)).contains(completion(4, 14));
          deliver(world, 13, 1);
          deliver(world, 15, 1);
          assertThat(Request.awaitSome(group))
              .containsExactly(completion(3, 13), completion(5, 15));

          assertThat(Request.awaitAny(group)).isEmpty();
          assertThat(Request.awaitSome(group)).isEmpty();
          assertThat(Request.awaitAll()).isEmpty();
        });
  }

  @OnEveryLayout
  void testAllChangesNothingUntilAllAreComplete(Layout layout) {
    layout.run(
        1,
        world -> {
          Request[] group = {receive(world, 1), null, receive(world, 2)};
          deliver(world, 1, 1);
          assertThat(Request.testAll(group)).isEmpty();
          deliver(world, 2, 1);
          List<Status> statuses = List.of(status(1), Status.EMPTY, status(2));
          assertThat(Request.peekAll(group)).contains(statuses);
          assertThat(group[0].isActive()).isTrue();
          assertThat(Request.testAll(group)).contains(statuses);
          assertThat(group[0].isActive() || group[2].isActive()).isFalse();
        });
  }

  @OnEveryLayout
  void aLoopOfAnyTestOrPeekMovesALongMessage(Layout layout) {
    layout.run(
        2,
        world -> {
          Buf buf = Buf.of(new byte[3 << 20]);
          PersistentRequest request =
              world.rank() == 0 ? world.sendInit(buf, 1, 0) : world.recvInit(buf, 0, 0);
          List<Supplier<Optional<?>>> polls =
              List.of(
                  request::test,
                  request::peek,
                  () -> Request.testAll(request),
                  () -> Request.peekAny(request),
                  () -> Request.testSome(request).stream().findAny());
          for (Supplier<Optional<?>> poll : polls) {
            request.start();
            while (poll.get().isEmpty()) {
              Thread.onSpinWait();
            }
            assertThat(request.await().bytes()).isEqualTo(world.rank() * buf.bytes());
          }
        });
  }

  @OnEveryLayout
  void awaitAllCompletesTheOthersBeforeItThrows(Layout layout) {
    layout.run(
        1,
        world -> {
          int[] got = new int[1];
          Request[] group = {receive(world, 1), world.irecv(Buf.of(got), 0, 2)};
          deliver(world, 1, 2);
          world.send(Buf.of(new int[] {9}), 0, 2);
          assertFails(ErrorClass.TRUNCATE, () -> Request.awaitAll(group), "irecv", "tag 1");
          assertThat(got).containsExactly(9);
          assertThat(group).noneMatch(Request::isActive);
          assertFails(ErrorClass.TRUNCATE, group[0]::await);
          assertThat(group[1].await()).isEqualTo(status(2));
        });
  }

  @OnEveryLayout
  void aFailureAmongSomeHidesNoCompletion(Layout layout) {
    layout.run(
        1,
        world -> {
          Request[] group = {receive(world, 0), receive(world, 1), receive(world, 2)};
          deliver(world, 0, 1);
          deliver(world, 1, 2);
          deliver(world, 2, 1);
          assertThat(Request.awaitSome(group)).containsExactly(completion(0, 0), completion(2, 2));
          assertFails(ErrorClass.TRUNCATE, () -> Request.awaitSome(group), "tag 1");
          assertThat(Request.awaitSome(group)).isEmpty();
        });
  }

  @OnEveryLayout
  void persistentRequestsSendWhatTheBufferHoldsAtEachStart(Layout layout) {
    layout.run(
        2,
        world -> {
          int peer = 1 - world.rank();
          for (int ints : new int[] {1, 5_000, 300_000}) {
            int[] out = new int[ints];
            int[] in = new int[ints];
            Comm comm = world.dup();
            PersistentRequest receive = comm.recvInit(Buf.of(in), Comm.ANY_SOURCE, 3);
            List<PersistentRequest> sends =
                List.of(
                    comm.sendInit(Buf.of(out), peer, 3),
                    comm.ssendInit(Buf.of(out), peer, 3),
                    comm.bsendInit(Buf.of(out), peer, 3),
                    comm.rsendInit(Buf.of(out), peer, 3));
            comm.free();
            for (int round = 1; round <= 12; round++) {
              PersistentRequest send = sends.get(round % sends.size());
              out[ints - 1] = round;
              receive.start();
              world.sendrecv(Buf.EMPTY, peer, 0, Buf.EMPTY, peer, 0);
              PersistentRequest.startAll(send);
              assertThat(Request.awaitAll(receive, send).getFirst().source()).isEqualTo(peer);
              assertThat(in[ints - 1]).isEqualTo(round);
            }
          }
        });
  }

  @OnEveryLayout
  void aPersistentRequestStartsOnlyWhenInactive(Layout layout) {
    layout.run(
        1,
        world -> {
          PersistentRequest request = world.recvInit(Buf.of(new int[1]), 0, 1);
          assertThat(request.await()).isEqualTo(Status.EMPTY);
          assertThat(Request.awaitAny(request)).isEmpty();
          request.start();
          assertFails(ErrorClass.REQUEST, request::start, "start", "still active");
          deliver(world, 1, 2);
          assertFails(ErrorClass.TRUNCATE, request::await);
          request.start();
          deliver(world, 1, 1);
          assertThat(request.await()).isEqualTo(status(1));
          request.free();
          assertFails(ErrorClass.REQUEST, request::start, "start", "freed");
        });
  }

  @OnEveryLayout
  void aFreedRequestGoesOnButItsHandleThrows(Layout layout) {
    layout.run(
        2,
        world -> {
          int[] data = new int[1 << 20];
          if (world.rank() == 1) {
            world.recv(Buf.of(data), 0, 0);
            assertThat(data[data.length - 1]).isEqualTo(5);
            return;
          }
          data[data.length - 1] = 5;
          Request request = world.isend(Buf.of(data), 1, 0);
          request.free();
          assertFails(ErrorClass.REQUEST, request::await, "await", "isend", "freed");
          assertFails(ErrorClass.REQUEST, request::test, "test", "freed");
          assertFails(ErrorClass.REQUEST, request::cancel, "cancel", "freed");
          assertFails(ErrorClass.REQUEST, request::free, "free", "freed");
          assertFails(ErrorClass.REQUEST, () -> Request.awaitAll(request), "awaitAll", "freed");
        });
  }

  @OnEveryLayout
  void operationsOutliveTheirCommunicatorWhoseStrayMessagesAreDropped(Layout layout) {
    layout.run(
        2,
        world -> {
          Comm comm = world.dup();
          if (world.rank() == 0) {
            world.recv(Buf.EMPTY, 1, 0);
            // Far more than the credit: were they kept, these sends would never return.
            for (int i = 0; i < 40; i++) {
              comm.send(Buf.of(new byte[500_000]), 1, 2);
            }
            comm.send(Buf.of(new int[1]), 1, 1);
          } else {
            Request request = receive(comm, 1);
            comm.free();
            world.send(Buf.EMPTY, 0, 0);
            assertThat(request.await()).isEqualTo(status(1));
          }
        });
  }
}
