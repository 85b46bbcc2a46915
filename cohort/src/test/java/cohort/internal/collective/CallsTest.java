package cohort.internal.collective;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Op;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.runtime.ThreadRanks;
import cohort.testing.Layout;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallsTest {
  @Test
  void scalars() {
    Mpi.runThreads(
        4,
        world -> {
          int rank = world.rank();
          assertThat(world.allreduce(-rank, Op.SUM)).isEqualTo(-6);
          assertThat(world.allreduce((long) rank << 40, Op.MAX)).isEqualTo(3L << 40);
          assertThat(world.allreduce(rank + 0.5, Op.MIN)).isEqualTo(0.5);
          assertThat(world.bcast(rank * 1.5, 2)).isEqualTo(3.0);
          assertThat(world.scan(1, Op.SUM)).isEqualTo(rank + 1);
          assertThat(world.exscan(2L, Op.SUM)).isEqualTo(2L * rank);
        });
  }

  @Test
  void pairsBooleansAndOperationsOnWholeElements() {
    Op concatenate =
        Op.of(
            false,
            (in, inout) -> {
              int[] left = new int[2 * (int) in.count()];
              int[] right = new int[left.length];
              in.copyTo(Buf.of(left));
              inout.copyTo(Buf.of(right));
              for (int i = 0; i < left.length; i += 2) {
                right[i] += left[i] * right[i + 1];
                right[i + 1] *= left[i + 1];
              }
              Buf.of(right).copyTo(inout);
            });
    for (Algorithm algorithm : Selection.ALLREDUCE.algorithms()) {
      ThreadRanks.run(
          5,
          Jobs.forcing(Selection.ALLREDUCE, algorithm),
          world -> {
            int[] digits =
                IntStream.range(0, 90)
                    .map(i -> i % 3 == 0 ? world.rank() + 1 : i % 3 == 1 ? -1 : 10)
                    .toArray();
            world.allreduce(Buf.of(digits, 0, 30, Datatype.INT.vector(2, 1, 2)), concatenate);
            assertThat(digits)
                .isEqualTo(
                    IntStream.range(0, 90)
                        .map(i -> i % 3 == 0 ? 12345 : i % 3 == 1 ? -1 : 100_000)
                        .toArray());

            MemorySegment pairs = Arena.ofAuto().allocate(16 * 20, 8);
            for (int i = 0; i < 20; i++) {
              pairs.set(ValueLayout.JAVA_DOUBLE, 16L * i, world.rank() == i % 5 ? 1 : 0);
              pairs.set(ValueLayout.JAVA_INT, 16L * i + 8, world.rank());
            }
            world.allreduce(Buf.of(pairs, Datatype.DOUBLE_INT), Op.MAXLOC);
            boolean[] flags = new boolean[200];
            flags[40 * world.rank()] = true;
            world.allreduce(Buf.of(flags), Op.LOR);
            for (int i = 0; i < 20; i++) {
              assertThat(pairs.get(ValueLayout.JAVA_INT, 16L * i + 8)).isEqualTo(i % 5);
              assertThat(flags[10 * i]).isEqualTo(i % 4 == 0);
            }
          });
    }
  }

  @Test
  void manyRunAtOnceAndPersistentOnesStartInAnyOrder() {
    Mpi.runThreads(
        3,
        world -> {
          long[][] sums = new long[20][1];
          List<Request> requests = new ArrayList<>();
          Comm dup = world.dup();
          for (int i = 0; i < sums.length; i++) {
            sums[i][0] = i;
            requests.add((i % 2 == 0 ? world : dup).iallreduce(Buf.of(sums[i]), Op.SUM));
          }
          dup.free();
          long[] a = {1};
          long[] b = {2};
          List<PersistentRequest> both =
              List.of(
                  world.allreduceInit(Buf.of(a), Op.SUM), world.allreduceInit(Buf.of(b), Op.PROD));
          for (int round = 0; round < 2; round++) {
            (world.rank() == round ? both.reversed() : both).forEach(PersistentRequest::start);
            world.barrier();
            both.forEach(Request::await);
          }
          requests.reversed().forEach(Request::await);
          assertThat(List.of(a[0], b[0])).containsExactly(9L, 512L);
          assertThat(Arrays.stream(sums).map(sum -> sum[0]))
              .isEqualTo(LongStream.range(0, 20).map(i -> 3 * i).boxed().toList());
        });
  }

  @Test
  void overlappingBuffersSendWhatWasThereAtTheStart() {
    Mpi.runThreads(
        3,
        world -> {
          int rank = world.rank();
          int[] shifted = {1, 2, 3, 0};
          world.allreduce(Buf.of(shifted, 0, 3), Buf.of(shifted, 1, 3), Op.SUM);
          assertThat(shifted).containsExactly(1, 3, 6, 9);
          int[] all = {rank + 1, 0, 0};
          world.allgather(Buf.of(all, 0, 1), Buf.of(all));
          assertThat(all).containsExactly(1, 2, 3);
          world.alltoall(Buf.of(all), Buf.of(all));
          assertThat(all).containsOnly(rank + 1);
        });
  }

  @Test
  void confinedSegmentsAreTouchedOnlyByTheirOwner() {
    Layout.PROCESSES.run(
        3,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment data = arena.allocate(8 << 20, 8).fill((byte) 1);
            Request sum = world.iallreduce(Buf.of(data, Datatype.LONG), Op.SUM);
            // Long enough for the background thread to take over.
            Thread.sleep(world.rank() == 0 ? 100 : 0);
            sum.await();
            assertThat(data.mismatch(arena.allocate(8 << 20).fill((byte) 3))).isEqualTo(-1);
          }
        });
  }

  @Test
  void aBadArgumentIsNamedAndChangesNothing() {
    Mpi.runThreads(
        2,
        world -> {
          Buf two = Buf.of(new int[2]);
          Buf three = Buf.of(new int[3]);
          if (world.rank() == 0) {
            assertFails(ErrorClass.ROOT, () -> world.bcast(two, 2), "bcast", "root is 2");
            assertFails(
                ErrorClass.ROOT, () -> world.ireduce(two, Op.SUM, Comm.ROOT), "ireduce", "-4");
            assertFails(
                ErrorClass.BUFFER,
                () -> world.gatherInit(two, null, 0),
                "gatherInit",
                "receive buffer is null");
            assertFails(ErrorClass.BUFFER, () -> world.gather(Comm.IN_PLACE, null, 1), "IN_PLACE");
            assertFails(
                ErrorClass.BUFFER,
                () -> world.bcast(Buf.of(Arena.ofAuto().allocate(4).asReadOnly()), 1),
                "read-only");
            assertFails(
                ErrorClass.COUNT, () -> world.alltoall(three, two), "alltoall", "3 elements");
            assertFails(
                ErrorClass.COUNT, () -> world.allgatherv(two, Parts.of(two)), "1 parts", "2 peers");
            assertFails(
                ErrorClass.COUNT, () -> world.allreduce(two, three, Op.SUM), "8 bytes", "12");
            assertFails(
                ErrorClass.COUNT,
                () -> world.reduceScatter(three, two, new long[] {2, 2}, Op.SUM),
                "add up to 4");
            assertFails(
                ErrorClass.TYPE,
                () -> world.allreduce(two, Buf.of(new float[2]), Op.SUM),
                "INT",
                "FLOAT");
            assertFails(ErrorClass.OP, () -> world.allreduce(1.0, Op.BAND), "BAND", "DOUBLE");
            assertFails(ErrorClass.OP, () -> world.allreduce(two, Op.REPLACE), "REPLACE");
            assertFails(
                ErrorClass.BUFFER, () -> Parts.of(three, new int[] {2, 2}), "part 1", "3 elements");
            Arena arena = Arena.ofConfined();
            Buf closed = Buf.of(arena.allocate(8));
            arena.close();
            assertFails(ErrorClass.BUFFER, () -> world.bcast(closed, 0), "bcast", "closed");
          }
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(2);
          Comm freed = world.dup();
          freed.free();
          assertFails(ErrorClass.COMM, freed::barrier, "barrier", "freed");
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 200_000, 3_000_000})
  void aTruncatedRankThrowsAndHangsNobody(int count) {
    Mpi.runThreads(
        4,
        world -> {
          int rank = world.rank();
          int[] data = new int[count];
          Arrays.fill(data, rank == 0 ? 1 : 0);
          if (rank == 2) {
            assertFails(ErrorClass.TRUNCATE, () -> world.bcast(Buf.of(data, 0, 2), 0), "bcast");
            assertThat(data[2]).isZero();
            assertFails(
                ErrorClass.TRUNCATE,
                () -> world.gather(Buf.of(data), Buf.of(new int[4]), 2),
                "gather");
          } else {
            world.bcast(Buf.of(data), 0);
            assertThat(data[count - 1]).isOne();
            world.gather(Buf.of(data), null, 2);
          }
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @Test
  void aShortBroadcastLeavesTheRestOfARoomierBuffer() {
    for (Algorithm algorithm : List.of(Algorithm.TREE, Algorithm.BINOMIAL, Algorithm.HOSTS)) {
      Jobs.onHosts(
          "aabb",
          1,
          Jobs.forcing(Selection.BCAST, algorithm),
          world -> {
            int rank = world.rank();
            int[] data = new int[2 + rank];
            Arrays.fill(data, rank);
            world.bcast(Buf.of(data), 0);
            assertThat(data).startsWith(0, 0);
            assertThat(Arrays.stream(data).sum()).isEqualTo(rank * rank);
          });
    }
  }

  @Test
  void aShortBroadcastIntoALongBufferIsRefused() {
    Mpi.runThreads(
        2,
        world -> {
          if (world.rank() == 0) {
            world.bcast(Buf.of(new int[2]), 0);
          } else {
            assertFails(ErrorClass.COUNT, () -> world.bcast(Buf.of(new int[1025]), 0), "8 bytes");
          }
        });
  }

  @Test
  void anOperationThatThrowsFailsEveryRankThatNeededItsResult() {
    for (Algorithm algorithm : Selection.ALLREDUCE.algorithms()) {
      ThreadRanks.run(
          5,
          Jobs.forcing(Selection.ALLREDUCE, algorithm),
          world -> {
            Op picky = Op.ofInt(true, Math::addExact);
            int[] data = new int[500];
            data[0] = world.rank() >= 3 ? Integer.MAX_VALUE : 0;
            assertThatThrownBy(() -> world.allreduce(Buf.of(data), picky))
                .isInstanceOf(MpiException.class)
                .hasMessageMatching("allreduce .*(ArithmeticException|failed on another rank).*");
            assertThat(world.allreduce(1, picky)).isEqualTo(5);
          });
    }
  }

  @Test
  void aSecondThreadOnOneHandleIsRefused() {
    Mpi.runThreads(
        2,
        world -> {
          if (world.rank() == 1) {
            world.recv(Buf.EMPTY, 0, 0);
            world.barrier();
            return;
          }
          // Whichever comes second fails, and only then may rank 1 let the first go.
          Supplier<String> attempt =
              () -> {
                try {
                  world.barrier();
                  return "passed";
                } catch (MpiException refused) {
                  world.send(Buf.EMPTY, 1, 0);
                  return refused.getMessage();
                }
              };
          CompletableFuture<String> other =
              CompletableFuture.supplyAsync(attempt, task -> new Thread(task).start());
          assertThat(List.of(attempt.get(), other.get()))
              .contains("passed")
              .anyMatch(outcome -> outcome.contains("another thread is in a collective"));
        });
  }
}
