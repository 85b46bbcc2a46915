package cohort.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Group;
import cohort.Op;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.Window;
import cohort.internal.settings.Setting;
import cohort.testing.Errors;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;

/** Who reuses, counts and serves a process's endpoints. */
class EndpointLifeTest {
  static Endpoint endpointOf(Comm comm) {
    return ((PointToPointCalls) comm).context().endpoint;
  }

  /** Links, channels and rings belong to pairs of endpoints, so they are as flat as those are. */
  @OnEveryLayout
  void creatingAndFreeingInALoopStaysFlat(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int round = 0; round < 150; round++) {
            List<Comm> mine = world.createEndpoints(4);
            List<Request> requests = new ArrayList<>();
            long[][] sums = new long[4][1];
            for (int i = 0; i < 4; i++) {
              sums[i][0] = round;
              try (Comm comm = mine.get(i);
                  Comm copy = comm.dup()) {
                // Never received, and must not reach a later round.
                comm.send(Buf.EMPTY, (comm.rank() + 3) % 8, 0);
                assertThat(copy.iprobe(Comm.ANY_SOURCE, 0)).isEmpty();
                requests.add(copy.iallreduce(Buf.of(sums[i]), Op.SUM));
              }
            }
            Request.awaitAll(requests);
            assertThat(sums[3]).containsExactly(8L * round);
          }
          assertThat(endpointOf(world).engine.endpoints().size())
              .isLessThanOrEqualTo(layout == Layout.THREADS ? 8 : 4);
        });
  }

  @OnEveryLayout
  void anEndpointIsReusedOnlyWhenNothingNeedsItAndThenIsANewMember(Layout layout) {
    layout.run(
        1,
        world -> {
          Comm first = world.createEndpoints(2).get(1);
          Endpoint endpoint = endpointOf(first);
          Group group = first.group();
          first.rankSendBuffer().attach(10);
          Comm copy = first.dup();
          first.free();
          assertThat(endpointOf(world.createEndpoints(2).get(1))).isNotSameAs(endpoint);
          PersistentRequest request = copy.sendInit(Buf.EMPTY, 0, 0);
          copy.free();
          assertThat(endpointOf(world.createEndpoints(2).get(1))).isNotSameAs(endpoint);
          request.free();
          Comm next = world.createEndpoints(2).get(1);
          assertThat(endpointOf(next)).isSameAs(endpoint);
          assertThat(group.translateRanks(next.group())).containsExactly(0, Comm.UNDEFINED);
          assertThat(next.rankSendBuffer().detach()).isZero();
        });
  }

  @OnEveryLayout
  void aWindowWorksOnEndpointsAndHoldsThemUntilItIsFreed(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> mine = world.createEndpoints(2);
          Endpoint added = endpointOf(mine.get(1));
          Together.run(
              2,
              thread -> {
                Comm comm = mine.get(thread);
                int rank = comm.rank();
                Window window = comm.allocateWindow(1);
                comm.free();
                assertThat(added.isHeld()).isTrue();
                window.fence();
                window.put(Buf.of(new byte[] {(byte) rank}), (rank + 1) % 4, 0);
                window.fence();
                assertThat(window.memory().asByteBuffer().get()).isEqualTo((byte) ((rank + 3) % 4));
                window.free();
              });
          while (added.isHeld()) {
            Thread.sleep(1);
          }
        });
  }

  /** Its lock would not be retired, and so it could reach memory that is no longer mapped. */
  @OnEveryLayout
  void aClosedEngineAddsNoEndpoint(Layout layout) {
    List<Engine> engines = new ArrayList<>();
    layout.run(1, world -> engines.add(endpointOf(world).engine));
    Errors.assertFails(ErrorClass.COMM, () -> engines.getFirst().addEndpoints(1), "ended");
  }

  @OnEveryLayout
  void aReceiveOutlivesTheReuseOfItsEndpoint(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> old = world.createEndpoints(1 + world.rank());
          int[] got = new int[2];
          if (world.rank() == 0) {
            Comm fresh = world.createEndpoints(1).getFirst();
            fresh.send(Buf.of(new int[] {2}), 2, 0);
            old.getFirst().send(Buf.of(new int[] {1}), 2, 0);
            return;
          }
          Request pending = old.get(1).irecv(Buf.of(got, 0, 1), 0, 0);
          old.get(1).free();
          Comm fresh = world.createEndpoints(2).get(1);
          assertThat(endpointOf(fresh)).isSameAs(endpointOf(old.get(1)));
          fresh.recv(Buf.of(got, 1, 1), 0, 0);
          pending.await();
          assertThat(got).containsExactly(1, 2);
        });
  }

  @OnEveryLayout
  void everyProcessOfAHostLearnsThatItIsCrowded(Layout layout) {
    CyclicBarrier together = new CyclicBarrier(3);
    layout.run(
        3,
        settings -> settings.with(Setting.CORES, 4),
        world -> {
          Engine engine = endpointOf(world).engine;
          assertThat(engine.isCrowded()).isFalse();
          together.await();
          List<Comm> mine = world.session().self().createEndpoints(world.rank() == 2 ? 4 : 1);
          // Processes that share no memory go by their own counts, and rank 1 of MIXED is
          // elsewhere.
          boolean learns =
              world.rank() == 2
                  || (layout != Layout.TCP && (layout != Layout.MIXED || world.rank() == 0));
          while (engine.isCrowded() != learns) {
            Thread.sleep(1);
          }
          together.await();
          mine.forEach(Comm::free);
          while (engine.isCrowded()) {
            Thread.sleep(1);
          }
        });
  }

  @OnEveryLayout
  void aWaitOnOneHandleServesTheThreadsOthers(Layout layout) {
    layout.run(
        1,
        world -> {
          endpointOf(world).engine.background.stop();
          List<Comm> mine = world.createEndpoints(3);
          Together.run(
              1,
              _ -> {
                List<Request> barriers = mine.stream().map(Comm::ibarrier).toList();
                barriers.getLast().await();
                Request.awaitAll(barriers);
                Request received = mine.get(1).irecv(Buf.of(new byte[1 << 21]), 0, 0);
                Request sent = mine.get(0).issend(Buf.of(new byte[1 << 21]), 1, 0);
                while (sent.test().isEmpty()) {
                  Thread.onSpinWait();
                }
                assertThat(received.await().bytes()).isEqualTo(1 << 21);
              });
        });
  }

  @OnEveryLayout
  void aSleeperWakesForItsOtherHandles(Layout layout) {
    CompletableFuture<Thread> sleeper = new CompletableFuture<>();
    layout.run(
        2,
        world -> {
          endpointOf(world).engine.background.stop();
          List<Comm> mine = world.createEndpoints(1 + world.rank());
          if (world.rank() == 0) {
            Together.awaitAsleep(sleeper.get());
            mine.getFirst().ssend(Buf.EMPTY, 2, 0);
            mine.getFirst().send(Buf.EMPTY, 1, 0);
          } else {
            Request unattended = mine.get(1).irecv(Buf.EMPTY, 0, 0);
            sleeper.complete(Thread.currentThread());
            mine.get(0).recv(Buf.EMPTY, 0, 0);
            assertThat(((Operation) unattended).isDone()).isTrue();
          }
        });
  }

  @OnEveryLayout
  void aFutureNeedsNoBackgroundThreadAndHoldsNoLock(Layout layout) {
    layout.run(
        2,
        world -> {
          endpointOf(world).engine.background.stop();
          if (world.rank() == 0) {
            world.recv(Buf.EMPTY, 1, 0);
            world.ssend(Buf.EMPTY, 1, 0);
            world.recv(Buf.EMPTY, 1, 1);
            return;
          }
          // The lock is not reentrant, so a send would hang under it.
          CompletableFuture<Void> answered =
              world.irecv(Buf.EMPTY, 0, 0).toFuture().thenRun(() -> world.ssend(Buf.EMPTY, 0, 1));
          world.send(Buf.EMPTY, 0, 0);
          assertThat(answered.get()).isNull();
        });
  }
}
