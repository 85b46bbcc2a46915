package cohort;

import static cohort.testing.Comms.assertReaches;
import static cohort.testing.Mortal.assertMeetsDeath;
import static cohort.testing.Mortal.awaitDeaths;
import static cohort.testing.Mortal.kill;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Shrinking and validating. */
class RepairTest {
  private static final int[] LIVING = {1, 2, 3, 4, 6, 7};

  @Mortal.Test
  void shrinkKeepsTheOrderAnyNumberOfTimes(Layout layout) {
    Mortal.run(
        layout,
        8,
        world -> {
          kill(world, 0, 5);
          Comm comm = world.shrink();
          assertReaches(comm, world, LIVING);
          while (comm.size() > 1) {
            int before = comm.size();
            kill(comm, 0);
            comm.revoke();
            comm = comm.ishrink().get();
            assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(before - 1);
          }
          assertThat(world.rank()).isEqualTo(7);
        });
  }

  @Mortal.Test
  void afterValidationCollectivesLeaveTheDeadOut(Layout layout) {
    Mortal.run(
        layout,
        8,
        world -> {
          int rank = world.rank();
          int[] sum = {rank};
          PersistentRequest persistent = world.allreduceInit(Buf.of(sum), Op.SUM);
          kill(world, 0, 5);
          // The ranks fail in different numbers of calls.
          for (int i = 0; i < rank % 3; i++) {
            assertMeetsDeath(() -> world.allreduce(rank, Op.SUM));
            world.dup().free();
          }
          assertThat(world.validateAll().translateRanks(world.group())).containsExactly(0, 5);
          assertThat(world.size()).isEqualTo(8);
          assertThat(world.allreduce(rank, Op.SUM)).isEqualTo(23);
          persistent.start();
          persistent.await();
          assertThat(sum).containsExactly(23);
          world.barrier();
          assertMeetsDeath(() -> world.bcast(1, 5), "root", "5");
          assertThat(world.bcast(rank, 6)).isEqualTo(6);
          for (int count : new int[] {1, 20_000}) {
            checkBlocks(world.dup(), count);
          }
          assertThat(world.split(0, 0).size()).isEqualTo(6);
          kill(world, 1);
          assertMeetsDeath(world::barrier, "rank 1");
          assertThat(world.ivalidateAll().get().size()).isEqualTo(3);
          assertThat(world.validateAll().size()).isEqualTo(3);
          assertThat(world.allreduce(rank, Op.SUM)).isEqualTo(22);
        });
  }

  /** Equal communicators share their cached schedules. */
  @Mortal.Test
  void validatingOneCommunicatorLeavesAnEqualOneBroken(Layout layout) {
    Mortal.run(
        layout,
        5,
        world -> {
          Comm one = world.split(0, -world.rank());
          Comm other = world.split(0, -world.rank());
          assertSums(one, 5);
          assertSums(other, 5);
          kill(world, 1);
          assertThat(one.validateAll().size()).isOne();
          assertSums(one, 4);
          assertMeetsDeath(() -> other.allreduce(1, Op.SUM));
          assertMeetsDeath(() -> other.allreduce(Buf.of(new int[100]), Op.SUM));
          assertThat(other.validateAll().size()).isOne();
          CompletableFuture<?> beside =
              CompletableFuture.runAsync(
                  () -> assertSums(other, 4), task -> Thread.ofPlatform().start(task));
          assertSums(one, 4);
          beside.join();
        });
  }

  private static void assertSums(Comm comm, int living) {
    for (int round = 0; round < 10; round++) {
      int[] ones = blocks(100, 1);
      comm.allreduce(Buf.of(ones), Op.SUM);
      assertThat(ones).containsOnly(living);
      assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(living);
    }
  }

  @Mortal.Test
  void floatingPointSumsAreTheSameOnAllSurvivors(Layout layout) {
    Set<List<Double>> sums = ConcurrentHashMap.newKeySet();
    Mortal.run(
        layout,
        8,
        world -> {
          kill(world, 0, 5);
          assertThat(world.validateAll().size()).isEqualTo(2);
          for (int count : new int[] {20, 20_000}) {
            double[] values = new Random(world.rank()).doubles(count, -1e9, 1e9).toArray();
            world.allreduce(Buf.of(values), Op.SUM);
            sums.add(Arrays.stream(values).boxed().toList());
          }
        });
    assertThat(sums.stream().map(List::size)).containsExactlyInAnyOrder(20, 20_000);
  }

  private static int[] blocks(int count, int... values) {
    return IntStream.range(0, count * values.length).map(i -> values[i / count]).toArray();
  }

  private static void checkBlocks(Comm comm, int count) {
    int rank = comm.rank();
    Buf own = Buf.of(blocks(count, rank));
    Buf numbered = Buf.of(blocks(count, 0, 1, 2, 3, 4, 5, 6, 7));
    int[] expected = blocks(count, -1, 1, 2, 3, 4, -1, 6, 7);
    int[] all = blocks(8 * count, -1);
    int[] one = new int[count];
    comm.allgather(own, Buf.of(all));
    assertThat(Arrays.equals(all, expected)).isTrue();
    Arrays.fill(all, -1);
    comm.alltoall(Buf.of(blocks(8 * count, rank)), Buf.of(all));
    assertThat(Arrays.equals(all, expected)).isTrue();
    Arrays.fill(all, -1);
    comm.gather(own, Buf.of(all), 6);
    assertThat(rank != 6 || Arrays.equals(all, expected)).isTrue();
    comm.scatter(numbered, Buf.of(one), 7);
    assertThat(Arrays.stream(one).distinct()).containsExactly(rank);
    comm.reduceScatterBlock(numbered, Buf.of(one), Op.SUM);
    assertThat(Arrays.stream(one).distinct()).containsExactly(6 * rank);
    comm.scan(own, Buf.of(one), Op.SUM);
    assertThat(Arrays.stream(one).distinct())
        .containsExactly(Arrays.stream(LIVING).filter(r -> r <= rank).sum());
    comm.reduce(own, Buf.of(one), Op.SUM, 4);
    assertThat(rank != 4 || one[count - 1] == 23).isTrue();
  }

  @Mortal.Test
  void anOperationThatDoesNotCommuteKeepsRankOrderAroundTheDead(Layout layout) {
    Op append = Op.ofInt(false, (left, right) -> Integer.parseInt(left + "" + right));
    Mortal.run(
        layout,
        8,
        world -> {
          int rank = world.rank();
          kill(world, 0, 5);
          assertThat(world.validateAll().size()).isEqualTo(2);
          for (int count : new int[] {1, 20_000}) {
            Buf own = Buf.of(blocks(count, rank));
            int[] got = new int[count];
            world.allreduce(own, Buf.of(got), append);
            assertThat(Arrays.stream(got).distinct()).containsExactly(123467);
            world.scan(own, Buf.of(got), append);
            assertThat("123467").startsWith("" + got[count - 1]);
            assertThat(got[count - 1] % 10).isEqualTo(rank);
            world.reduce(own, Buf.of(got), append, 4);
            assertThat(rank != 4 || got[count - 1] == 123467).isTrue();
            world.reduceScatterBlock(Buf.of(blocks(8 * count, rank)), Buf.of(got), append);
            assertThat(Arrays.stream(got).distinct()).containsExactly(123467);
          }
        });
  }

  @Mortal.Test
  void objectsKeepRankOrderAroundTheDead(Layout layout) {
    Mortal.run(
        layout,
        5,
        world -> {
          String own = "" + world.rank();
          kill(world, 0, 3);
          assertMeetsDeath(() -> world.allreduceObjects(own, String.class, String::concat));
          assertThat(world.validateAll().size()).isEqualTo(2);
          assertThat(world.allreduceObjects(own, String.class, String::concat)).isEqualTo("124");
          assertThat(world.allgatherObjects(own, String.class))
              .containsExactly(null, "1", "2", null, "4");
        });
  }

  @Mortal.Test
  void anIntercommunicatorAgreesAndShrinks(Layout layout) {
    Mortal.run(
        layout,
        6,
        world -> {
          int side = world.rank() % 2;
          Comm inter = world.split(side, 0).createIntercomm(0, world, 1 - side, 0);
          assertThat(inter.agree(side == 0 ? 3 : 6)).isEqualTo(side == 0 ? 6 : 3);
          kill(world, 1);
          assertMeetsDeath(inter::barrier);
          assertThat(inter.ackFailed().translateRanks(world.group())).containsExactly(1);

          assertThat(inter.agree(true)).isTrue();
          inter.revoke();
          assertReaches(inter.shrink(), world, side == 0 ? new int[] {3, 5} : new int[] {0, 2, 4});
        });
  }

  @Mortal.Test
  void aValidatedIntercommunicatorLeavesOutTheDeadOfBothGroups(Layout layout) {
    Mortal.run(
        layout,
        7,
        world -> {
          int side = world.rank() % 2;
          Comm inter = world.split(side, 0).createIntercomm(0, world, 1 - side, 0);
          kill(world, 0, 3, 4);
          awaitDeaths(inter, 3);
          assertThat(inter.validateAll().translateRanks(world.group())).containsExactly(0, 4, 3);
          int[] others = side == 0 ? new int[] {1, -1, 5} : new int[] {-1, 2, -1, 6};
          for (int count : new int[] {1, 20_000}) {
            checkBlocksBetween(inter.dup(), count, world.rank(), others);
          }
          assertThat(inter.allreduceObjects("" + world.rank(), String.class, String::concat))
              .isEqualTo(side == 0 ? "15" : "26");
          Comm merged = inter.merge(side == 0);
          assertThat(merged.size()).isEqualTo(7);
          assertThat(merged.allreduce(world.rank(), Op.SUM)).isEqualTo(14);
          assertThat(inter.split(0, 0).remoteSize()).isEqualTo(2);
          if (side == 1) {
            assertMeetsDeath(() -> inter.bcast(1, 0), "the root, rank 0");
          }

          kill(world, 1, 5);
          awaitDeaths(inter, 5);
          assertThat(inter.validateAll().size()).isEqualTo(5);
          assertMeetsDeath(inter::barrier, "every rank of the other group");
        });
  }

  /** Each rank gives its value. The root is the one with the value 5, rank 2 of the group of 3. */
  private static void checkBlocksBetween(Comm inter, int count, int value, int[] others) {
    Buf own = Buf.of(blocks(count, value));
    int[] expected = blocks(count, others);
    int[] all = blocks(expected.length, -1);
    int[] one = new int[count];
    int root = inter.size() == 4 ? 2 : value == 5 ? Comm.ROOT : Comm.PROC_NULL;
    int sum = Arrays.stream(others).filter(other -> other > 0).sum();
    inter.barrier();
    inter.allgather(own, Buf.of(all));
    assertThat(Arrays.equals(all, expected)).isTrue();
    Arrays.fill(all, -1);
    inter.alltoall(Buf.of(blocks(all.length, value)), Buf.of(all));
    assertThat(Arrays.equals(all, expected)).isTrue();
    Arrays.fill(all, -1);
    inter.gather(own, Buf.of(all), root);
    assertThat(root != Comm.ROOT || Arrays.equals(all, expected)).isTrue();
    inter.scatter(Buf.of(expected), Buf.of(one), root);
    assertThat(Arrays.stream(one).distinct()).containsExactly(root < 0 ? 0 : value);
    inter.allreduce(own, Buf.of(one), Op.SUM);
    assertThat(Arrays.stream(one).distinct()).containsExactly(sum);
    int[] share = new int[12 / inter.size()];
    inter.reduceScatterBlock(Buf.of(IntStream.range(0, 12).toArray()), Buf.of(share), Op.SUM);
    assertThat(share[0]).isEqualTo(2 * inter.rank() * share.length);
  }

  @Mortal.Test
  void allEndpointsOfAProcessDieWithIt(Layout layout) {
    Mortal.run(
        layout,
        3,
        world -> {
          List<Comm> mine = world.createEndpoints(2);
          kill(world, 1);
          mine.forEach(comm -> assertMeetsDeath(() -> comm.recv(Buf.EMPTY, 3, 0)));
          awaitDeaths(mine.getLast(), 2);
          for (Pending<Comm> shrunk : mine.stream().map(Comm::ishrink).toList()) {
            assertThat(shrunk.get().size()).isEqualTo(4);
          }
        });
  }
}
