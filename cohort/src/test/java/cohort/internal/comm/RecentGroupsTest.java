package cohort.internal.comm;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import cohort.internal.engine.Members;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecentGroupsTest {
  @Test
  void equalCommunicatorsShareTheirMembers() {
    Mpi.runThreads(
        4,
        world -> {
          Comm half = world.split(world.rank() % 2, 0);
          assertThat(members(world.split(world.rank() % 2, 0))).isSameAs(members(half));
          Comm created = world.create(world.group().intersection(half.group())).orElseThrow();
          assertThat(members(created)).isSameAs(members(half));
          assertThat(members(world.split(0, 0))).isSameAs(members(world));
        });
  }

  /** There are more orders than slots, so groups of the same ranks meet in one. */
  @Test
  void anotherOrderIsAnotherGroup() {
    Mpi.runThreads(
        5,
        world -> {
          Random random = new Random(1);
          List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
          for (int round = 0; round < 200; round++) {
            Collections.shuffle(order, random);
            try (Comm comm = world.split(0, order.indexOf(world.rank()))) {
              int[] ranks = new int[5];
              comm.allgather(Buf.of(new int[] {world.rank()}), Buf.of(ranks));
              assertThat(ranks).containsExactly(order.toArray(Integer[]::new));
              assertThat(comm.allreduce(world.rank(), Op.SUM)).isEqualTo(10);
            }
          }
        });
  }

  private static Members members(Comm comm) {
    return ((CommHandle) comm).context().members;
  }
}
