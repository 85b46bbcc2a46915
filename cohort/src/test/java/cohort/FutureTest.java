package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

class FutureTest {
  @OnEveryLayout
  void futuresCompleteWhileNobodyCallsMpi(Layout layout) {
    int[] sent = IntStream.range(0, 600_000).toArray();
    layout.run(
        2,
        world -> {
          int other = 1 - world.rank();
          int[] got = new int[sent.length];
          long[] sum = {world.rank() + 1};
          CompletableFuture<Status> received = world.irecv(Buf.of(got), other, 3).toFuture();
          CompletableFuture.allOf(
                  world.isend(Buf.of(sent), other, 3).toFuture(),
                  world.iallreduce(Buf.of(sum), Op.SUM).toFuture())
              .get();
          assertThat(received.get()).isEqualTo(new Status(other, 3, 4L * sent.length, false));
          assertThat(got).isEqualTo(sent);
          assertThat(sum).containsExactly(3);
          assertThat(world.idup().toValueFuture().get().size()).isEqualTo(2);
        });
  }

  @OnEveryLayout
  void aStageThatBlocksHoldsUpNoOtherFuture(Layout layout) {
    int count = 500;
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.barrier();
            IntStream.range(0, count).forEach(tag -> world.send(Buf.EMPTY, 1, tag));
            return;
          }
          List<CompletableFuture<Status>> futures = new ArrayList<>();
          for (int tag = 0; tag < count; tag++) {
            futures.add(world.irecv(Buf.EMPTY, 0, tag).toFuture());
          }
          CompletableFuture<Status> last =
              futures.getFirst().thenApply(_ -> futures.getLast().join());
          world.barrier();
          assertThat(last.get().tag()).isEqualTo(count - 1);
          assertThat(futures)
              .map(future -> future.join().tag())
              .isEqualTo(IntStream.range(0, count).boxed().toList());
        });
  }

  @OnEveryLayout
  void everyFutureAndWaitOfARequestSeesItsOutcome(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.barrier();
            world.send(Buf.of(new int[2]), 1, 0);
            return;
          }
          Request tooShort = world.irecv(Buf.of(new int[1]), 0, 0);
          List<CompletableFuture<Status>> early = List.of(tooShort.toFuture(), tooShort.toFuture());
          world.barrier();
          assertFails(ErrorClass.TRUNCATE, tooShort::await);
          for (var future : List.of(early.get(0), early.get(1), tooShort.toFuture())) {
            assertThatThrownBy(future::get).cause().hasMessageContainingAll("irecv", "only 4");
          }
          Request never = world.irecv(Buf.EMPTY, 0, 1);
          CompletableFuture<Status> cancelled = never.toFuture();
          never.cancel();
          assertThat(cancelled.get().cancelled()).isTrue();
        });
  }

  @OnEveryLayout
  void aPersistentRequestStartsAgainOnceItsFutureIsComplete(Layout layout) {
    layout.run(
        2,
        world -> {
          int[] value = new int[1];
          PersistentRequest receive = world.recvInit(Buf.of(value), 1 - world.rank(), 0);
          for (int round = 0; round < 20; round++) {
            receive.start();
            CompletableFuture<Status> future = receive.toFuture();
            assertFails(ErrorClass.REQUEST, receive::start, "still active");
            world.barrier();
            world.send(Buf.of(new int[] {round}), 1 - world.rank(), 0);
            future.get();
            assertThat(value).containsExactly(round);
          }
        });
  }

  @OnEveryLayout
  void aConfinedBufferIsRefusedAndTheRequestGoesOn(Layout layout) {
    layout.run(
        2,
        world -> {
          int other = 1 - world.rank();
          try (Arena arena = Arena.ofConfined()) {
            Buf buf = Buf.of(arena.allocate(8));
            Request send = world.issend(Buf.of(arena.allocate(8)), other, 0);
            assertFails(ErrorClass.BUFFER, send::toFuture, "issend", "Arena.ofShared");
            world.probe(other, 0);
            Request arrived = world.irecv(buf, other, 0);
            assertFails(ErrorClass.BUFFER, arrived::toFuture, "irecv", "Arena.ofShared");
            Request.awaitAll(send, arrived);
            Request word = world.isend(buf, other, 1);
            assertFails(ErrorClass.BUFFER, word::toFuture, "isend", "Arena.ofShared");
            word.await();
            Request collective = world.ibcast(buf, 0);
            assertFails(ErrorClass.BUFFER, collective::toFuture, "Arena.ofShared");
            collective.await();
          }
        });
  }

  @OnEveryLayout
  void aFutureFailsWhenItsJobEnds(Layout layout) {
    AtomicReference<CompletableFuture<Status>> future = new AtomicReference<>();
    layout.run(1, world -> future.set(world.irecv(Buf.EMPTY, 0, 0).toFuture()));
    assertThatThrownBy(future.get()::get).cause().hasMessageContaining("ended");
  }
}
