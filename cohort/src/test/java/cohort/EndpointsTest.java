package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.FreshJvm;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class EndpointsTest {
  private static final int[] COUNTS = {1, 3, 0, 2};
  private static final int NONE = Comm.UNDEFINED;

  private static void each(List<Comm> handles, Consumer<Comm> work)
      throws InterruptedException, ExecutionException {
    Together.run(handles.size(), i -> work.accept(handles.get(i)));
  }

  @OnEveryLayout
  void unevenCountsGiveAdjacentRanks(Layout layout) {
    List<List<Integer>> ranks = List.of(List.of(0), List.of(1, 2, 3), List.of(), List.of(4, 5));
    layout.run(
        4,
        world -> {
          List<Comm> mine = world.createEndpoints(COUNTS[world.rank()]);
          assertThat(mine).map(Comm::rank).isEqualTo(ranks.get(world.rank()));
          each(
              mine,
              comm -> {
                assertThat(comm.size()).isEqualTo(6);
                assertThat(comm.group().rank()).isEqualTo(comm.rank());
                assertThat(comm.allreduce(comm.rank(), Op.SUM)).isEqualTo(15);
                assertThat(comm.group().translateRanks(world.group()))
                    .containsExactly(0, 1, NONE, NONE, 3, NONE);
                int parity = comm.rank() % 2;
                assertThat(comm.split(parity, 0).allreduce(comm.rank(), Op.SUM))
                    .isEqualTo(parity == 0 ? 6 : 9);
              });
          assertThat(world.dup().allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @OnEveryLayout
  void aWildcardReceiveTakesOnlyItsOwnEndpointsMessage(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> mine = world.createEndpoints(2);
          if (world.rank() == 0) {
            world.barrier();
            mine.getFirst().send(Buf.of(new int[] {7}), 3, 5);
            return;
          }
          int[] got = new int[2];
          Request first = mine.get(0).irecv(Buf.of(got, 0, 1), Comm.ANY_SOURCE, Comm.ANY_TAG);
          Request second = mine.get(1).irecv(Buf.of(got, 1, 1), Comm.ANY_SOURCE, Comm.ANY_TAG);
          world.barrier();
          assertThat(Request.awaitAny(first, second))
              .contains(new Request.Completion(1, new Status(0, 5, 4, false)));
          assertThat(first.test()).isEmpty();
          first.cancel();
          assertThat(first.await().cancelled()).isTrue();
          assertThat(got).containsExactly(0, 7);
        });
  }

  @OnEveryLayout
  void anEndpointProbesAndJoinsTopologies(Layout layout) {
    layout.run(
        2,
        world ->
            each(
                world.createEndpoints(3),
                comm -> {
                  CartComm ring =
                      comm.createCart(new int[] {6}, new boolean[] {true}).orElseThrow();
                  CartComm.Shift shift = ring.shift(0, 1);
                  ring.send(Buf.of(new byte[ring.rank()]), shift.dest(), 9);
                  assertThat(ring.probe(Comm.ANY_SOURCE, Comm.ANY_TAG))
                      .isEqualTo(new Status(shift.source(), 9, shift.source(), false));
                  ring.mprobe(Comm.ANY_SOURCE, 9).recv(Buf.of(new byte[6]));
                  int[] beside = new int[2];
                  ring.neighborAllgather(Buf.of(new int[] {ring.rank()}), Buf.of(beside));
                  assertThat(beside).containsExactly(shift.source(), shift.dest());
                }));
  }

  @OnEveryLayout
  void ranksKnowWhoSharesTheirAddressSpace(Layout layout) {
    layout.run(
        4,
        world -> {
          List<Comm> mine = world.createEndpoints(COUNTS[world.rank()]);
          int[] local =
              layout == Layout.THREADS
                  ? IntStream.range(0, 6).toArray()
                  : mine.stream().mapToInt(Comm::rank).toArray();
          each(
              mine,
              comm -> {
                assertThat(comm.addressSpaceGroup().translateRanks(comm.group())).isEqualTo(local);
                Comm space = comm.splitType(SplitType.ADDRESS_SPACE, 0);
                assertThat(space.group().translateRanks(comm.group())).isEqualTo(local);
              });
        });
  }

  @OnEveryLayout
  void anIntercommunicatorGivesOne(Layout layout) {
    layout.run(
        4,
        world -> {
          int side = world.rank() % 2;
          Comm inter = world.split(side, 0).createIntercomm(0, world, 1 - side, 0);
          assertThat(inter.createEndpoints(2 * side)).isEmpty();
          each(
              inter.createEndpoints(COUNTS[world.rank()]),
              comm -> {
                assertThat(comm.isInter()).isTrue();
                assertThat(comm.size()).isEqualTo(side == 0 ? 1 : 5);
                assertThat(comm.remoteGroup().translateRanks(world.group()))
                    .isEqualTo(side == 0 ? new int[] {1, NONE, NONE, 3, NONE} : new int[] {0});
                assertThat(comm.allreduce(comm.rank() + 1, Op.SUM)).isEqualTo(side == 0 ? 15 : 1);
                assertThat(comm.merge(side == 1).rank()).isEqualTo(side + comm.rank());
              });
        });
  }

  @OnEveryLayout
  void anEndpointMakesEndpointsAndHasItsOwnSession(Layout layout) {
    layout.run(
        2,
        world -> {
          List<MpiException> seen = new ArrayList<>();
          world.setErrorHandler((_, error) -> seen.add(error));
          List<Comm> mine = world.createEndpoints(2);
          assertFails(ErrorClass.RANK, () -> mine.get(1).send(Buf.EMPTY, 4, 0));
          assertThat(seen).hasSize(1);
          assertFails(ErrorClass.SESSION, () -> mine.get(1).session().world(), "createEndpoints");
          each(
              mine,
              comm -> {
                assertThat(comm.session().self().group().translateRanks(comm.group()))
                    .containsExactly(comm.rank());
                assertThat(comm.session().createFromGroup(comm.group(), "again").rank())
                    .isEqualTo(comm.rank());
                int[][] sums = {{1}, {2}};
                List<Comm> inner = comm.createEndpoints(2);
                Request.awaitAll(
                    inner.get(0).iallreduce(Buf.of(sums[0]), Op.SUM),
                    inner.get(1).iallreduce(Buf.of(sums[1]), Op.SUM));
                assertThat(sums).isDeepEqualTo(new int[][] {{12}, {12}});
              });
        });
  }

  @OnEveryLayout
  void oneThreadDrivesSeveralHandlesAndFreesThemOneByOne(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> mine = world.createEndpoints(3);
          List<Request> requests = new ArrayList<>();
          int[][] got = new int[3][400_000];
          for (int i = 0; i < 3; i++) {
            Comm comm = mine.get(i);
            int[] sent = new int[400_000];
            Arrays.fill(sent, comm.rank());
            requests.add(comm.isend(Buf.of(sent), (comm.rank() + 1) % 6, 0));
            requests.add(comm.irecv(Buf.of(got[i]), Comm.ANY_SOURCE, 0));
            requests.add(comm.ibarrier());
          }
          Request.awaitAll(requests);
          for (int i = 0; i < 3; i++) {
            Comm comm = mine.get(i);
            assertThat(Arrays.stream(got[i]).distinct()).containsExactly((comm.rank() + 5) % 6);
            comm.free();
            assertFails(ErrorClass.COMM, comm::rank, "freed");
          }
        });
  }

  @OnEveryLayout
  void aHandleAndItsRequestMoveBetweenThreads(Layout layout) {
    layout.run(
        2,
        world -> {
          Comm comm = world.createEndpoints(2).get(1);
          int other = 4 - comm.rank();
          int[] got = new int[1];
          Request[] started = new Request[1];
          Together.run(1, _ -> started[0] = comm.irecv(Buf.of(got), other, 0));
          Together.run(1, _ -> comm.ssend(Buf.of(new int[] {comm.rank()}), other, 0));
          started[0].await();
          assertThat(got).containsExactly(other);
        });
  }

  @OnEveryLayout
  void aSecondThreadsCollectiveOnOneHandleIsRefused(Layout layout) {
    CountDownLatch refused = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          if (world.rank() == 1) {
            refused.await();
            world.barrier();
            return;
          }
          List<CompletableFuture<Void>> calls = new ArrayList<>();
          for (int i = 0; i < 2; i++) {
            calls.add(CompletableFuture.runAsync(world::barrier, Thread.ofVirtual()::start));
          }
          Throwable first =
              CompletableFuture.anyOf(calls.get(0), calls.get(1)).handle((_, e) -> e).get();
          assertThat(first).hasMessageContainingAll("barrier", "another thread", "endpoint");
          refused.countDown();
          assertThat(calls).map(call -> call.handle((_, e) -> e == null).join()).contains(true);
        });
  }

  @OnEveryLayout
  void aBadCountIsRefusedAndLeavesNoTrace(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            assertFails(ErrorClass.ARG, () -> world.createEndpoints(-1), "createEndpoints", "-1");
            assertFails(ErrorClass.ARG, () -> world.createEndpoints(Integer.MAX_VALUE), "65536");
          }
          assertThat(world.createEndpoints(0)).isEmpty();
          Comm same = world.createEndpoints(1).getFirst();
          assertThat(same.compare(world)).isEqualTo(Comparison.CONGRUENT);
          same.barrier();
        });
  }

  @OnEveryLayout
  void thousandsOfVirtualThreadsFinishARingAndAnAllreduce(Layout layout) {
    runCrowd(layout);
  }

  /** Both processes are in the one JVM, so each takes less. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void thoseThousandsTakeUnderAGibibyte() throws Exception {
    List<String> flags =
        List.of("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC", "-Xms32m");
    FreshJvm jvm = FreshJvm.run(flags, Crowd.class);
    assertThat(jvm.status()).as(jvm.output()).isZero();
    assertThat(Long.parseLong(jvm.output().replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1")))
        .isLessThan(1 << 20);
  }

  static final class Crowd {
    static void main() throws IOException {
      runCrowd(Layout.PROCESSES);
      System.out.print(Files.readString(Path.of("/proc/self/status")));
    }
  }

  private static void runCrowd(Layout layout) {
    layout.run(
        2,
        world -> {
          List<Comm> mine = world.createEndpoints(1000);
          Together.run(Thread.ofVirtual().factory(), 1000, i -> ringAndSum(mine.get(i)));
        });
  }

  private static void ringAndSum(Comm comm) {
    int size = comm.size();
    int[] hops = {0};
    if (comm.rank() > 0) {
      comm.recv(Buf.of(hops), comm.rank() - 1, 0);
    }
    comm.send(Buf.of(new int[] {hops[0] + 1}), (comm.rank() + 1) % size, 0);
    if (comm.rank() == 0) {
      comm.recv(Buf.of(hops), size - 1, 0);
    }
    assertThat(hops[0]).isEqualTo(comm.rank() == 0 ? size : comm.rank());
    assertThat(comm.allreduce(comm.rank(), Op.SUM)).isEqualTo(size * (size - 1) / 2);
  }
}
