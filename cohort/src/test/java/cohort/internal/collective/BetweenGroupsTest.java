package cohort.internal.collective;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Op;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.testing.Layout;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BetweenGroupsTest {
  @ParameterizedTest
  @CsvSource({"THREADS, 1, 1, 3", "THREADS, 2, 3, 0", "THREADS, 5, 3, 40", "MIXED, 3, 2, 70000"})
  void everyCollectiveCrossesToTheOtherGroup(Layout layout, int left, int right, int count) {
    layout.run(
        left + right,
        world -> {
          boolean isLeft = world.rank() < left;
          int rank = isLeft ? world.rank() : world.rank() - left;
          int size = isLeft ? left : right;
          int peers = isLeft ? right : left;
          Context context = Jobs.context(world);
          Members lower = new Members(context.members.asList().subList(0, left));
          Members upper = new Members(context.members.asList().subList(left, left + right));
          Collectives inter =
              CollectiveCalls.on(
                  new Context(
                      context.endpoint,
                      context.nextId(),
                      rank,
                      isLeft ? lower : upper,
                      isLeft ? upper : lower));
          Exercise exercise = new Exercise(inter, rank, size, peers, count);
          for (boolean hasRoot : new boolean[] {isLeft, !isLeft}) {
            boolean isRoot = hasRoot && rank == size - 1;
            int root = isRoot ? Comm.ROOT : hasRoot ? Comm.PROC_NULL : peers - 1;
            exercise.barrier();
            exercise.bcast(root, isRoot);
            exercise.gather(root, isRoot, false);
            exercise.scatter(root, isRoot, false);
            exercise.allgather(false);
            exercise.alltoall(false);
            for (Op op : List.of(Op.SUM, Exercise.COMPOSE)) {
              exercise.reduce(op, root, isRoot, false);
              exercise.allreduce(op, hasRoot);
              exercise.reduceScatterBlock(op, count * peers, false);
              exercise.reduceScatter(
                  op,
                  IntStream.range(0, size).mapToLong(i -> i == size - 1 ? count : 0).toArray(),
                  false);
            }
          }
          assertThat(inter.allreduce(1, Op.SUM)).isEqualTo(peers);
          assertFails(ErrorClass.COMM, () -> inter.scan(1, Op.SUM), "scan", "intercommunicator");
          assertFails(ErrorClass.BUFFER, () -> inter.allgather(Buf.of(new int[peers])), "IN_PLACE");
        });
  }
}
