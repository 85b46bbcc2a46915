package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Group.Range;
import org.junit.jupiter.api.Test;

class GroupTest {
  private static int[] inWorld(Group group, Comm world) {
    return group.translateRanks(world.group());
  }

  @Test
  void setOperationsKeepTheFirstGroupsOrder() {
    Mpi.runThreads(
        6,
        world -> {
          Group first = world.group().incl(4, 1, 2);
          Group second = world.group().incl(2, 5, 4, 0);
          assertThat(inWorld(first.union(second), world)).containsExactly(4, 1, 2, 5, 0);
          assertThat(inWorld(first.intersection(second), world)).containsExactly(4, 2);
          assertThat(inWorld(second.difference(first), world)).containsExactly(5, 0);
          assertThat(inWorld(second.excl(3, 1), world)).containsExactly(2, 4);
          assertThat(first.difference(first)).isEqualTo(Group.empty());
          assertThat(Group.empty().union(world.group()).rank()).isEqualTo(world.rank());
          int none = Comm.UNDEFINED;
          assertThat(first.rank()).isEqualTo(new int[] {none, 1, 2, none, 0, none}[world.rank()]);
          assertThat(first.translateRanks(new int[] {0, Comm.PROC_NULL, 1}, second))
              .containsExactly(2, Comm.PROC_NULL, none);
        });
  }

  @Test
  void rangesCountUpAndDown() {
    Mpi.runThreads(
        6,
        world -> {
          Range[] ranges = {new Range(5, 0, -2), new Range(0, 6, 4)};
          assertThat(inWorld(world.group().rangeIncl(ranges), world))
              .containsExactly(5, 3, 1, 0, 4);
          assertThat(inWorld(world.group().rangeExcl(ranges), world)).containsExactly(2);
        });
  }

  @Test
  void comparisonSeesMembersAndOrder() {
    Mpi.runThreads(
        3,
        world -> {
          Group all = world.group();
          assertThat(all.compare(all.incl(0, 1, 2))).isEqualTo(Comparison.IDENT);
          assertThat(all.incl(0, 1, 2)).isEqualTo(all).hasSameHashCodeAs(all);
          assertThat(all.compare(all.incl(1, 0, 2))).isEqualTo(Comparison.SIMILAR);
          assertThat(all.incl(0, 1).compare(all)).isEqualTo(Comparison.UNEQUAL);
          assertThat(all.incl(0, 1).compare(all.incl(1, 2))).isEqualTo(Comparison.UNEQUAL);
        });
  }

  @Test
  void badRanksAreNamed() {
    Mpi.runThreads(
        3,
        world -> {
          Group all = world.group();
          assertFails(ErrorClass.RANK, () -> all.incl(3), "incl", "rank 3", "group of 3");
          assertFails(ErrorClass.RANK, () -> all.excl(1, 1), "excl", "twice");
          assertFails(ErrorClass.RANK, () -> all.translateRanks(new int[] {-1}, all), "rank -1");
          assertFails(ErrorClass.ARG, () -> all.rangeIncl(new Range(0, 2, 0)), "stride=0");
          assertFails(ErrorClass.ARG, () -> all.rangeExcl(new Range(2, 0, 1)), "rangeExcl");
          assertFails(
              ErrorClass.RANK, () -> all.rangeIncl(new Range(0, Integer.MAX_VALUE, 1)), "rank 3");
          assertFails(ErrorClass.GROUP, () -> all.union(null), "union");
        });
  }
}
