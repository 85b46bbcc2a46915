package cohort;

import static cohort.testing.Comms.assertApart;
import static cohort.testing.Comms.assertReaches;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class CommConstructorsTest {
  @OnEveryLayout
  void splitOrdersByKeyAndThenByRank(Layout layout) {
    layout.run(
        7,
        world -> {
          int[] keys = {5, Integer.MAX_VALUE, -3, Integer.MIN_VALUE, 5, 0, 0};
          int rank = world.rank();
          Optional<Comm> part =
              world.splitOptional(rank == 6 ? Comm.UNDEFINED : rank % 2, keys[rank]);
          assertThat(part.isEmpty()).isEqualTo(rank == 6);
          part.ifPresent(
              comm ->
                  assertReaches(
                      comm, world, rank % 2 == 0 ? new int[] {2, 0, 4} : new int[] {3, 5, 1}));
          assertApart(world, world.dup());
        });
  }

  @OnEveryLayout
  void everyConstructorGivesASpaceOfItsOwn(Layout layout) {
    layout.run(
        3,
        world -> {
          Group all = world.group();
          Comm copy = world.dup();
          assertApart(
              world,
              copy,
              copy.dup(),
              world.dup(Info.EMPTY),
              world.idup().get(),
              world.split(0, 0),
              world.split(0, 0),
              world
                  .splitType(SplitType.RESOURCE_GUIDED, 0, Info.of("mpi_pset_name", Session.WORLD))
                  .orElseThrow(),
              world.create(all).orElseThrow(),
              world.create(all).orElseThrow(),
              world.createGroup(all, 0).orElseThrow(),
              world.createGroup(all, 0).orElseThrow(),
              world.session().createFromGroup(all, "a"),
              world.session().createFromGroup(all, "a"),
              world.createCart(new int[] {3}, new boolean[1]).orElseThrow().sub(true));
        });
  }

  @Test
  void createTakesDisjointGroups() {
    Mpi.runThreads(
        5,
        world -> {
          int[] mine = world.rank() % 2 == 0 ? new int[] {2, 0} : new int[] {3, 1};
          Optional<Comm> made = world.create(world.group().incl(mine));
          assertThat(made.isEmpty()).isEqualTo(world.rank() == 4);
          made.ifPresent(comm -> assertReaches(comm, world, mine));
          assertThat(world.create(Group.empty())).isEmpty();
          assertReaches(world.dup(), world, 0, 1, 2, 3, 4);
        });
  }

  @OnEveryLayout
  void createGroupInvolvesOnlyMembersAndLeavesMessagesAlone(Layout layout) {
    layout.run(
        5,
        world -> {
          Request wildcard = world.irecv(Buf.of(new long[1]), Comm.ANY_SOURCE, Comm.ANY_TAG);
          Group odd = world.group().incl(3, 1, 4);
          for (int round = 0; round < 20 && odd.rank() != Comm.UNDEFINED; round++) {
            try (Comm comm = world.createGroup(odd, 7).orElseThrow()) {
              assertReaches(comm, world, 3, 1, 4);
            }
          }
          assertThat(world.createGroup(Group.empty(), 7)).isEmpty();
          assertReaches(world.dup(), world, 0, 1, 2, 3, 4);
          assertThat(wildcard.test()).isEmpty();
        });
  }

  @Test
  void threadsCreateGroupsAtOnceUnderDifferentTags() {
    Mpi.runThreads(
        3,
        world -> {
          List<Future<Integer>> sums = new ArrayList<>();
          try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int tag : new int[] {1, 2, 3}) {
              sums.add(
                  threads.submit(
                      () ->
                          world
                              .createGroup(world.group(), tag)
                              .orElseThrow()
                              .allreduce(tag, Op.SUM)));
            }
          }
          assertThat(sums).extracting(Future::get).containsExactly(3, 6, 9);
        });
  }

  @Test
  void splitTypeFindsHostsAndAddressSpaces() {
    List<Settings> processes =
        List.of("a", "b", "a").stream()
            .map(host -> Settings.ofThisJvm().with(Setting.HOST, host))
            .toList();
    ThreadRanks.run(
        processes,
        2,
        world -> {
          int first = world.rank() / 2 * 2;
          int[] host = first == 2 ? new int[] {2, 3} : new int[] {0, 1, 4, 5};
          assertReaches(world.splitType(SplitType.SHARED, 0), world, host);
          assertReaches(
              world.splitType(SplitType.ADDRESS_SPACE, -world.rank()), world, first + 1, first);
          assertThat(world.addressSpaceGroup()).isEqualTo(world.group().incl(first, first + 1));
          assertThat(world.session().group(Session.PROCESS)).isEqualTo(world.addressSpaceGroup());

          Comm largest = world.splitType(SplitType.HW_UNGUIDED, 0, Info.EMPTY).orElseThrow();
          assertReaches(largest, world, host);
          assertThat(largest.info().get("mpi_hw_resource_type")).contains("cohort://Machine");
          for (String name : List.of("mpi_shared_memory", "hwloc://Machine")) {
            Info hint = Info.of("mpi_hw_resource_type", name);
            assertReaches(world.splitType(SplitType.HW_GUIDED, 0, hint).orElseThrow(), world, host);
          }
          Info set = Info.of("mpi_pset_name", Session.HOST);
          assertReaches(
              world.splitType(SplitType.RESOURCE_GUIDED, 0, set).orElseThrow(), world, host);
        });
  }

  @Test
  void splitTypeMayGiveNothing() {
    Mpi.runThreads(
        3,
        world -> {
          assertThat(world.splitType(SplitType.HW_UNGUIDED, 0, Info.EMPTY)).isEmpty();
          assertThat(world.splitType(SplitType.HW_GUIDED, 0, Info.EMPTY)).isEmpty();
          for (SplitType type : List.of(SplitType.SHARED, SplitType.HW_UNGUIDED)) {
            Optional<Comm> part =
                world.splitType(world.rank() == 1 ? SplitType.UNDEFINED : type, 0, Info.EMPTY);
            assertThat(part.map(Comm::size))
                .isEqualTo(world.rank() == 1 ? Optional.empty() : Optional.of(2));
          }
          Mpi.hardwareResources()
              .asMap()
              .forEach(
                  (kind, confined) ->
                      assertThat(
                              world
                                  .splitType(
                                      SplitType.HW_GUIDED, 0, Info.of("mpi_hw_resource_type", kind))
                                  .isPresent())
                          .hasToString(confined));
        });
  }

  @Test
  void comparisonSeesContextsMembersAndOrder() {
    Mpi.runThreads(
        2,
        world -> {
          assertThat(world.compare(world)).isEqualTo(Comparison.IDENT);
          assertThat(world.compare(world.dup())).isEqualTo(Comparison.CONGRUENT);
          assertThat(world.compare(world.split(0, -world.rank()))).isEqualTo(Comparison.SIMILAR);
          assertThat(world.compare(world.session().self())).isEqualTo(Comparison.UNEQUAL);
        });
  }

  @Test
  void idupIsARequestLikeAnyOther() {
    Mpi.runThreads(
        2,
        world -> {
          Pending<Comm> first = world.idup();
          Pending<Comm> second = world.idup(Info.of("mpi_assert_no_any_tag", "true"));
          assertThat(Request.awaitAny(first, second).orElseThrow().index()).isZero();
          assertThat(first.isActive()).isFalse();
          assertThat(second.get()).isSameAs(second.get());
          assertThat(second.get().info().flag("mpi_assert_no_any_tag", false)).isTrue();
          assertReaches(first.get(), world, 0, 1);
        });
  }

  @Test
  void aRefusedCallLeavesOneRankInStepWithTheOthers() {
    Mpi.runThreads(
        3,
        world -> {
          Comm self = world.session().self();
          if (world.rank() == 1) {
            assertFails(ErrorClass.ARG, () -> world.split(-5, 0), "split on rank 1", "-5");
            assertFails(ErrorClass.ARG, () -> world.split(Comm.UNDEFINED, 0), "splitOptional");
            assertFails(ErrorClass.ARG, () -> world.splitType(SplitType.HW_GUIDED, 0), "HW_GUIDED");
            assertFails(ErrorClass.GROUP, () -> self.create(world.group()), "create", "rank 0");
            assertFails(ErrorClass.GROUP, () -> world.create(null), "null");
            assertFails(ErrorClass.TAG, () -> world.createGroup(world.group(), -1), "-1");
            assertFails(
                ErrorClass.INFO_VALUE,
                () -> world.dup(Info.of("mpi_assert_no_any_tag", "maybe")),
                "dup",
                "maybe");
          }
          assertReaches(world.dup(), world, 0, 1, 2);
          Comm freed = world.dup();
          freed.free();
          freed.close();
          assertFails(ErrorClass.COMM, freed::dup, "freed");
          assertFails(ErrorClass.COMM, freed::free, "freed");
          assertFails(ErrorClass.COMM, () -> world.compare(freed), "freed");
        });
  }

  @Test
  void splitsAThousandRanks() {
    Mpi.runThreads(
        1024,
        world -> {
          Comm column = world.split(world.rank() % 32, -world.rank());
          assertThat(column.rank()).isEqualTo(31 - world.rank() / 32);
          assertThat(column.allreduce(world.rank() % 32, Op.SUM)).isEqualTo(world.rank() % 32 * 32);
        });
  }

  @OnEveryLayout
  void twentyThousandCommunicatorsLiveAtOnce(Layout layout) {
    layout.run(
        2,
        world -> {
          Comm[] all = new Comm[20_000];
          Arrays.setAll(all, i -> i % 100 == 0 ? world.split(0, 0) : world.dup());
          assertApart(all);
          for (Comm comm : all) {
            comm.free();
          }
        });
  }

  @Test
  void creatingAndFreeingLeaksNothing() {
    Layout.PROCESSES.run(
        2,
        world -> {
          churn(world, 1_000);
          long before = liveHeap(world);
          churn(world, 20_000);
          // One small object kept for each round on each rank would be over 600 kB.
          assertThat(liveHeap(world) - before).isLessThan(400_000);
        });
  }

  private static void churn(Comm world, int rounds) {
    Comm comm = world.dup();
    for (int round = 0; round < rounds; round++) {
      Comm child =
          switch (round % 3) {
            case 0 -> comm.dup();
            case 1 -> comm.split(0, 0);
            default -> comm.createGroup(comm.group(), round).orElseThrow();
          };
      // Never received, so freeing must drop it.
      child.send(Buf.of(new int[4]), 1 - child.rank(), 0);
      child.barrier();
      comm.free();
      comm = child;
    }
    comm.free();
  }

  private static long liveHeap(Comm world) {
    world.barrier();
    long used = 0;
    if (world.rank() == 0) {
      System.gc();
      for (var pool : ManagementFactory.getMemoryPoolMXBeans()) {
        used += pool.getCollectionUsage() == null ? 0 : pool.getCollectionUsage().getUsed();
      }
    }
    return world.allreduce(used, Op.MAX);
  }
}
