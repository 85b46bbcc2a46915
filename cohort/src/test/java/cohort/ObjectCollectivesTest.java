package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectCollectivesTest {
  /** Values of different kinds and sizes, with a null among them. */
  private static Object value(int n) {
    return switch (n % 5) {
      case 0 -> "text " + n;
      case 1 -> IntStream.range(n, n + 20_000).toArray();
      case 2 -> null;
      case 3 -> List.of(n, "list");
      default -> new double[] {n};
    };
  }

  private static <T> List<T> list(int size, IntFunction<T> element) {
    return IntStream.range(0, size).mapToObj(element).toList();
  }

  private static String word(int rank) {
    return rank + ",".repeat(1 + rank % 2 * 2000);
  }

  private static void everyCollective(Comm world) {
    int rank = world.rank();
    int size = world.size();
    List<Object> all = list(size, ObjectCollectivesTest::value);
    String joined = String.join("", list(size, ObjectCollectivesTest::word));
    for (int root = 0; root < size; root++) {
      assertThat(world.bcastObject(value(rank), Object.class, root)).isEqualTo(value(root));
      assertThat(world.gatherObjects(value(rank), Object.class, root).toArray())
          .isEqualTo(rank == root ? all.toArray() : new Object[0]);
      assertThat(world.scatterObjects(rank == root ? all : null, Object.class, root))
          .isEqualTo(value(rank));
      assertThat(world.reduceObjects(word(rank), String.class, String::concat, root))
          .isEqualTo(rank == root ? joined : null);
    }
    assertThat(world.allgatherObjects(value(rank), Object.class).toArray())
        .isEqualTo(all.toArray());
    assertThat(
            world.alltoallObjects(list(size, to -> value(7 * rank + to)), Object.class).toArray())
        .isEqualTo(list(size, from -> value(7 * from + rank)).toArray());
    assertThat(world.allreduceObjects(word(rank), String.class, String::concat)).isEqualTo(joined);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 8, 13})
  void atAnyRankCount(int ranks) {
    Mpi.runThreads(ranks, ObjectCollectivesTest::everyCollective);
  }

  @OnEveryLayout
  void onEveryLayout(Layout layout) {
    layout.run(5, ObjectCollectivesTest::everyCollective);
  }

  @Test
  void resultsAndOperandsAreCopies() {
    Mpi.runThreads(
        4,
        world -> {
          int[] mine = {1};
          BinaryOperator<int[]> addToLeft =
              (left, right) -> {
                left[0] += right[0];
                return left;
              };
          assertThat(world.allreduceObjects(mine, int[].class, addToLeft)).containsExactly(4);
          world.allgatherObjects(mine, int[].class).forEach(copy -> copy[0]++);
          assertThat(mine).containsExactly(1);
          List<String> names = new ArrayList<>(List.of("r" + world.rank()));
          List<String> everyone =
              world.allreduceObjects(
                  names,
                  new StandardCodec<List<String>>(List.class),
                  (left, right) -> {
                    left.addAll(right);
                    return left;
                  });
          assertThat(everyone).containsExactly("r0", "r1", "r2", "r3");
          assertThat(names).hasSize(1);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 3, 4})
  void everyRankHearsOfAnObjectThatCannotBeEncoded(int culprit) {
    Mpi.runThreads(
        5,
        world -> {
          Object mine = world.rank() == culprit ? new Object() : new long[200_000];
          List<Object> several = List.of(1, 2, 3, mine, 5);
          List<Runnable> calls =
              List.of(
                  () -> world.bcastObject(mine, Object.class, culprit),
                  () -> world.gatherObjects(mine, Object.class, 2),
                  () -> world.scatterObjects(several, Object.class, culprit),
                  () -> world.allgatherObjects(mine, Object.class),
                  () -> world.alltoallObjects(several, Object.class),
                  () -> world.reduceObjects(mine, Object.class, (a, b) -> a, 2),
                  () -> world.allreduceObjects(mine, Object.class, (a, b) -> a));
          for (Runnable call : calls) {
            assertFails(
                ErrorClass.TYPE,
                call::run,
                "rank " + culprit + " could not encode a java.lang.Object");
          }
          assertThat(world.allreduceObjects(1, int.class, Integer::sum)).isEqualTo(5);
        });
  }

  @Test
  void otherFaultsLeaveNobodyWaiting() {
    Mpi.runThreads(
        7,
        world -> {
          int rank = world.rank();
          BinaryOperator<Integer> picky =
              (left, right) -> {
                if (right == 5) {
                  throw new AssertionError("not five");
                }
                return left;
              };
          String[] complaint = {"the function threw on rank 4", "not five"};
          assertFails(
              ErrorClass.OP, () -> world.reduceObjects(rank, int.class, picky, 3), complaint);
          assertFails(
              ErrorClass.OP, () -> world.allreduceObjects(rank, int.class, picky), complaint);
          assertFails(
              ErrorClass.COUNT,
              () -> world.scatterObjects(List.of(1, 2), int.class, 1),
              "rank 1 gave 2 objects for 7 ranks");
          assertFails(
              ErrorClass.ROOT, () -> world.bcastObject(1, int.class, 7), "bcastObject", "7");
          if (rank == 2) {
            assertFails(
                ErrorClass.TYPE,
                () -> world.bcastObject(null, int.class, 1),
                "from rank 1",
                "String");
          } else {
            assertThat(world.bcastObject("text", String.class, 1)).isEqualTo("text");
          }
          Codec<Integer> undecodable = Codec.of(n -> new byte[n], bytes -> 1 / (bytes.length - 3));
          assertFails(
              ErrorClass.TYPE,
              () -> world.allreduceObjects(rank, undecodable, Math::max),
              "from rank 3",
              "ArithmeticException");
          assertThat(world.allreduceObjects(rank, int.class, Math::max)).isEqualTo(6);
        });
  }

  @Test
  void betweenTheGroupsOfAnIntercommunicator() {
    Mpi.runThreads(
        5,
        world -> {
          boolean low = world.rank() < 2;
          Comm inter = world.split(low ? 0 : 1, 0).createIntercomm(0, world, low ? 2 : 0, 0);
          String mine = word(world.rank());
          List<String> others = list(low ? 3 : 2, rank -> word(low ? rank + 2 : rank));
          boolean isRoot = world.rank() == 1;
          int root = isRoot ? Comm.ROOT : low ? Comm.PROC_NULL : 1;

          assertThat(inter.bcastObject(mine, String.class, root))
              .isEqualTo(root == Comm.PROC_NULL ? null : word(1));
          assertThat(inter.gatherObjects(mine, String.class, root))
              .isEqualTo(isRoot ? others : List.of());
          assertThat(inter.scatterObjects(others, String.class, root)).isEqualTo(low ? null : mine);
          assertThat(inter.reduceObjects(mine, String.class, String::concat, root))
              .isEqualTo(isRoot ? String.join("", others) : null);
          assertThat(inter.allgatherObjects(mine, String.class)).isEqualTo(others);
          assertThat(inter.alltoallObjects(others, String.class))
              .hasSameSizeAs(others)
              .containsOnly(mine);
          assertThat(inter.allreduceObjects(mine, String.class, String::concat))
              .isEqualTo(String.join("", others));
        });
  }
}
