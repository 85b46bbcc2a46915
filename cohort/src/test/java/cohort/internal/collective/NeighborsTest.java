package cohort.internal.collective;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.internal.engine.Context;
import cohort.testing.Layout;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeighborsTest {
  private record Topology(Context context, Neighbors edges) implements NeighborCalls {
    @Override
    public Neighbors neighbors(String call) {
      return edges;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void whatGoesDownAGridArrivesFromAbove(int ranks) {
    Mpi.runThreads(
        ranks,
        world -> {
          int rank = world.rank();
          // A periodic dimension of all ranks, a periodic one of size 1, and one that has no
          // neighbours.
          int[] around = {
            (rank + ranks - 1) % ranks,
            (rank + 1) % ranks,
            rank,
            rank,
            Comm.PROC_NULL,
            Comm.PROC_NULL
          };
          Topology grid = new Topology(Jobs.context(world), Neighbors.ofGrid(around));
          int[] sent = IntStream.range(0, 6).map(i -> 10 * rank + i).toArray();
          int[] expected = {
            10 * around[0] + 1, 10 * around[1], 10 * rank + 3, 10 * rank + 2, -1, -1
          };
          int[] got = {-1, -1, -1, -1, -1, -1};
          grid.neighborAlltoall(Buf.of(sent), Buf.of(got));
          assertThat(got).isEqualTo(expected);

          Parts sized =
              grid.neighborAlltoallv(
                  Parts.of(Buf.of(sent), new int[] {1, 1, 1, 1, 1, 1}), Datatype.INT);
          assertThat(sized.counts()).containsExactly(1, 1, 1, 1, 0, 0);
          assertThat(sized.array(int[].class)).isEqualTo(Arrays.copyOf(expected, 4));

          grid.ineighborAllgather(Buf.of(new int[] {rank}), Buf.of(got)).await();
          assertThat(got).containsExactly(around[0], around[1], rank, rank, -1, -1);
        });
  }

  @Test
  void repeatedEdgesOfAGraphPairUpInOrder() {
    int edges = 100;
    int block = 20_000;
    Layout.PROCESSES.run(
        3,
        world -> {
          int rank = world.rank();
          int[] all = new int[edges];
          Arrays.fill(all, 1 - rank);
          Neighbors neighbors =
              rank == 2 ? Neighbors.ofGraph(new int[0], new int[0]) : Neighbors.ofGraph(all, all);
          Topology graph = new Topology(Jobs.context(world), neighbors);
          int length = rank == 2 ? 0 : edges * block;
          int[] data = IntStream.range(0, length).map(i -> 2 * i + rank).toArray();
          PersistentRequest swap = graph.neighborAlltoallInit(Buf.of(data), Buf.of(data));
          for (int swaps = 1; swaps <= 2; swaps++) {
            swap.start();
            swap.await();
            int owner = (rank + swaps) % 2;
            assertThat(
                    Arrays.equals(
                        data, IntStream.range(0, length).map(i -> 2 * i + owner).toArray()))
                .isTrue();
          }
          Parts sized = graph.neighborAllgatherv(Buf.of(new double[rank + 1]));
          assertThat(sized.array(double[].class)).hasSize(rank == 2 ? 0 : edges * (2 - rank));
        });
  }
}
