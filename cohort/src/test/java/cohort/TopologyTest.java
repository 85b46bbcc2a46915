package cohort;

import static cohort.testing.Comms.assertReaches;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopologyTest {
  private static final int NOBODY = Comm.PROC_NULL;

  @Test
  void aGridIsRowMajorAndWrapsWhereAsked() {
    Mpi.runThreads(
        7,
        world -> {
          int[] dims = {2, 3};
          boolean[] periods = {false, true};
          Optional<CartComm> made = world.createCart(dims, periods);
          assertThat(world.cartMap(dims, periods))
              .isEqualTo(made.map(Comm::rank).orElse(Comm.UNDEFINED));
          assertThat(made.isEmpty()).isEqualTo(world.rank() == 6);
          dims[0] = 99;
          if (made.isPresent()) {
            CartComm grid = made.get().dup();
            assertReaches(grid, world, 0, 1, 2, 3, 4, 5);
            assertThat(grid.dims()).containsExactly(2, 3).hasSize(grid.dimensions());
            assertThat(grid.periods()).containsExactly(false, true);
            assertThat(grid.coords()).containsExactly(world.rank() / 3, world.rank() % 3);
            assertThat(grid.rankAt(1, -1)).isEqualTo(5);
            assertThat(grid.idup().get()).isInstanceOf(CartComm.class);
            assertThat(grid.split(0, 0)).isNotInstanceOf(TopologyComm.class);
            if (grid.rank() == 3) {
              assertThat(grid.shift(0, 1)).isEqualTo(new CartComm.Shift(0, NOBODY));
              assertThat(grid.shift(1, -4)).isEqualTo(new CartComm.Shift(4, 5));
              assertThat(grid.shift(1, Integer.MIN_VALUE)).isEqualTo(new CartComm.Shift(5, 4));
              assertThat(grid.sources()).containsExactly(0, NOBODY, 5, 4);
            }
          }
        });
  }

  @Test
  void subKeepsTheChosenDimensions() {
    Mpi.runThreads(
        12,
        world -> {
          CartComm cube =
              world
                  .createCart(new int[] {2, 3, 2}, new boolean[] {true, false, false})
                  .orElseThrow();
          int[] at = cube.coords();
          CartComm plane = cube.sub(true, false, true);
          int first = 2 * at[1];
          assertReaches(plane, world, first, first + 1, first + 6, first + 7);
          assertThat(plane.coords()).containsExactly(at[0], at[2]);
          assertThat(plane.periods()).containsExactly(true, false);
          CartComm point = cube.sub(false, false, false);
          assertReaches(point, world, world.rank());
          assertThat(point.dimensions()).isZero();
          assertThat(point.rankAt()).isZero();
        });
  }

  /**
   * In a periodic dimension of 1 or 2, both neighbours are one rank, and directions must not mix.
   */
  @OnEveryLayout
  void gridNeighboursExchangeByDirection(Layout layout) {
    layout.run(
        6,
        world -> {
          for (boolean last : new boolean[] {true, false}) {
            CartComm grid =
                world
                    .createCart(new int[] {1, 2, 3}, new boolean[] {true, true, last})
                    .orElseThrow();
            int[] sent = IntStream.range(0, 6).map(block -> 10 * grid.rank() + block).toArray();
            int[] got = {-1, -1, -1, -1, -1, -1};
            grid.neighborAlltoall(Buf.of(sent), Buf.of(got));
            int[] from = grid.sources();
            for (int block = 0; block < 6; block++) {
              assertThat(got[block])
                  .isEqualTo(from[block] == NOBODY ? -1 : 10 * from[block] + (block ^ 1));
            }
          }
        });
  }

  @Test
  void aGraphIsKnownInFull() {
    Mpi.runThreads(
        5,
        world -> {
          int[] index = {2, 3, 4, 6};
          int[] edges = {1, 3, 0, 3, 0, 2};
          Optional<GraphComm> made = world.createGraph(index, edges);
          assertThat(world.graphMap(index, edges))
              .isEqualTo(world.rank() < 4 ? world.rank() : Comm.UNDEFINED);
          assertThat(made.isPresent()).isEqualTo(world.rank() < 4);
          if (made.isPresent()) {
            GraphComm graph = made.get().dup();
            assertThat(graph.index()).isEqualTo(index);
            assertThat(graph.edges()).isEqualTo(edges);
            assertThat(graph.neighbors(3)).containsExactly(0, 2);
            assertThat(heardBy(graph)).isEqualTo(graph.neighbors(graph.rank()));
          }
          assertThat(world.createGraph(new int[0], new int[0])).isEmpty();
        });
  }

  private static int[] heardBy(TopologyComm comm) {
    int[] heard = new int[comm.sources().length];
    comm.neighborAllgather(Buf.of(new int[] {comm.rank()}), Buf.of(heard));
    return heard;
  }

  @OnEveryLayout
  void edgesReachBothEndsWhoeverGivesThem(Layout layout) {
    layout.run(
        4,
        world -> {
          int[] none = {};
          DistGraphComm graph =
              switch (world.rank()) {
                case 1 ->
                    world.createDistGraph(
                        new int[] {2},
                        new int[] {2},
                        new int[] {2, 1},
                        new int[] {22, 21},
                        Info.EMPTY);
                case 3 ->
                    world.createDistGraph(
                        new int[] {0, 1},
                        new int[] {3, 0},
                        new int[] {1, 2, 1},
                        new int[] {1, 2, 3},
                        Info.EMPTY);
                default -> world.createDistGraph(none, none, none);
              };
          int rank = world.rank();
          assertThat(graph.sources())
              .isEqualTo(new int[][] {{}, {2, 0, 0}, {2, 0}, {}}[rank])
              .isEqualTo(heardBy(graph));
          assertThat(graph.sourceWeights().orElseThrow())
              .isEqualTo(new int[][] {{}, {21, 1, 3}, {22, 2}, {}}[rank]);
          assertThat(graph.destinations()).isEqualTo(new int[][] {{1, 2, 1}, {}, {2, 1}, {}}[rank]);
          assertThat(graph.dup().destinationWeights().orElseThrow())
              .isEqualTo(new int[][] {{1, 2, 3}, {}, {22, 21}, {}}[rank]);
          assertThat(world.createDistGraph(none, none, none).sourceWeights()).isEmpty();
        });
  }

  @Test
  void anAdjacentGraphKeepsTheGivenOrder() {
    Mpi.runThreads(
        4,
        world -> {
          int[] in = {(world.rank() + 2) % 4, (world.rank() + 3) % 4};
          int[] out = {(world.rank() + 1) % 4, (world.rank() + 2) % 4};
          DistGraphComm plain = world.createDistGraphAdjacent(in, out);
          assertThat(heardBy(plain)).isEqualTo(in);
          assertThat(plain.destinationWeights()).isEmpty();
          DistGraphComm weighted =
              world.createDistGraphAdjacent(
                  in, new int[] {2, 1}, out, new int[] {1, 2}, Info.EMPTY);
          assertThat(weighted.sourceWeights().orElseThrow()).containsExactly(2, 1);
        });
  }

  @Test
  void badShapesAreNamed() {
    Mpi.runThreads(
        2,
        world -> {
          int[] one = {1};
          assertFails(
              ErrorClass.DIMS,
              () -> world.createCart(new int[] {65536, 65536}, new boolean[2]),
              "65536",
              "2 ranks");
          assertFails(
              ErrorClass.DIMS, () -> world.createCart(new int[1], new boolean[1]), "createDims");
          assertFails(ErrorClass.DIMS, () -> world.createCart(one, new boolean[2]), "periods");
          assertFails(
              ErrorClass.TOPOLOGY, () -> world.createGraph(new int[3], new int[0]), "3 nodes");
          assertFails(ErrorClass.ARG, () -> world.createGraph(new int[] {1, 0}, one), "index[1]");
          assertFails(ErrorClass.RANK, () -> world.createGraph(one, one), "edges[0] is 1");
          assertFails(
              ErrorClass.RANK,
              () -> world.createDistGraphAdjacent(one, new int[] {2}),
              "destinations[0]");
          assertFails(
              ErrorClass.ARG,
              () -> world.createDistGraphAdjacent(one, one, one, null, Info.EMPTY),
              "both");
          assertFails(
              ErrorClass.ARG, () -> world.createDistGraph(one, new int[] {2}, one), "needs 2");
          assertFails(
              ErrorClass.ARG,
              () -> world.createDistGraph(one, one, one, new int[] {-4}, Info.EMPTY),
              "-4");
          CartComm line = world.createCart(new int[] {2}, new boolean[1]).orElseThrow();
          assertFails(ErrorClass.ARG, () -> line.rankAt(2), "not periodic");
          assertFails(ErrorClass.RANK, () -> line.coords(2), "coords");
          assertFails(ErrorClass.DIMS, () -> line.shift(1, 1), "dimension 1");
          assertFails(ErrorClass.DIMS, () -> line.sub(true, true), "remain");
          assertReaches(line, world, 0, 1);
        });
  }

  @Test
  void createDimsKeepsGivenSizes() {
    assertThat(CartComm.createDims(72, 0, 0)).containsExactly(9, 8);
    assertThat(CartComm.createDims(6, 0, 3, 0)).containsExactly(2, 3, 1);
    assertThat(CartComm.createDims(1)).isEmpty();
    assertThat(CartComm.createDims(Integer.MAX_VALUE, 0, 0)).containsExactly(Integer.MAX_VALUE, 1);
    assertThat(CartComm.createDims(1 << 30, new int[40])).containsOnly(2, 1);
    assertFails(ErrorClass.DIMS, () -> CartComm.createDims(7, 0, 3, 0), "7 nodes", "[0, 3, 0]");
    assertFails(ErrorClass.DIMS, () -> CartComm.createDims(8, 2, 2), "fewer");
    assertFails(ErrorClass.DIMS, () -> CartComm.createDims(8, -2, 0), "negative");
    assertFails(ErrorClass.DIMS, () -> CartComm.createDims(0, 0), "one node");
  }

  @Test
  void createDimsIsAsEvenAsAnyFactorisation() {
    for (int count = 1; count <= 5; count++) {
      for (int nodes = 1; nodes <= 1500; nodes++) {
        int[] dims = CartComm.createDims(nodes, new int[count]);
        assertThat(dims).isSortedAccordingTo(Collections.reverseOrder());
        assertThat(IntStream.of(dims).reduce(1, Math::multiplyExact)).isEqualTo(nodes);
        assertThat(dims[0] - dims[count - 1])
            .as("%d in %d", nodes, count)
            .isEqualTo(leastSpread(nodes, count, 1, 0));
      }
    }
  }

  @Test
  void createDimsCopesWithTheMostDivisors() {
    for (int nodes : new int[] {2_095_133_040, 1_102_701_600, 720_720 * 2971}) {
      for (int count = 2; count <= 33; count++) {
        assertThat(
                IntStream.of(CartComm.createDims(nodes, new int[count]))
                    .reduce(1, Math::multiplyExact))
            .isEqualTo(nodes);
      }
    }
  }

  /** Tries every rising sequence of factors. */
  private static int leastSpread(int rest, int count, int previous, int smallest) {
    if (count == 1) {
      return smallest == 0 ? 0 : rest - smallest;
    }
    int least = Integer.MAX_VALUE;
    for (int factor = previous; factor * factor <= rest; factor++) {
      if (rest % factor == 0) {
        least =
            Math.min(
                least,
                leastSpread(rest / factor, count - 1, factor, smallest == 0 ? factor : smallest));
      }
    }
    return least;
  }
}
