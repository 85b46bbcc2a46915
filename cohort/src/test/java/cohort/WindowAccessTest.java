package cohort;

import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WindowAccessTest {
  /** Runs on a window of each kind of memory, with displacements in bytes. */
  private static void onEach(Comm world, int bytes, Consumer<Window> test) {
    // Both ends of this one lie inside words.
    MemorySegment ragged = Arena.ofAuto().allocate(bytes + 4, 8).asSlice(4);
    for (Window window :
        List.of(
            world.allocateWindow(bytes),
            world.createWindow(Buf.of(new long[bytes / 8]), 1),
            world.createWindow(Buf.of(ragged)))) {
      test.accept(window);
      window.free();
    }
  }

  @OnEveryLayout
  void putsAndGetsMoveAnyLayout(Layout layout) {
    layout.run(
        3,
        world ->
            onEach(
                world,
                2_400_000,
                window -> {
                  int next = (world.rank() + 1) % 3;
                  window.fence();
                  for (int count : new int[] {0, 1, 2, 700, 9000, 300_000}) {
                    int[] sent =
                        IntStream.range(0, 2 * count).map(i -> i + count + world.rank()).toArray();
                    Datatype everyOther = Datatype.INT.vector(count, 1, 2);
                    int[] evens = IntStream.range(0, count).map(i -> sent[2 * i]).toArray();
                    int[] got = new int[count];
                    window.put(Buf.of(sent), next, 0);
                    window.fence();
                    window.get(Buf.of(got), next, 0, 1, everyOther);
                    window.fence();
                    assertThat(Arrays.equals(got, evens)).isTrue();

                    window.put(Buf.of(sent, 0, 1, everyOther), next, 0, count, Datatype.INT);
                    window.fence();
                    int[] dense = new int[count];
                    window.get(Buf.of(dense), next, 0);
                    window.fence();
                    assertThat(Arrays.equals(dense, evens)).isTrue();

                    window.put(Buf.of(new int[count]), next, 0, 1, everyOther);
                    window.fence();
                    window.get(Buf.of(dense), next, 0);
                    window.fence();
                    Arrays.setAll(evens, i -> i % 2 * evens[i]);
                    assertThat(Arrays.equals(dense, evens)).isTrue();
                  }
                }));
  }

  @OnEveryLayout
  void accumulatesFromAllRanksAreAtomic(Layout layout) {
    int rounds = 150;
    layout.run(
        4,
        world ->
            onEach(
                world,
                128,
                window -> {
                  long[] tickets = new long[2 * rounds];
                  window.lockAll();
                  for (int i = 0; i < rounds; i++) {
                    window.accumulate(Buf.of(new int[] {1, 1, 1, 1}), 0, 0, Op.SUM);
                    window.fetchAndOp(Buf.of(new int[] {1}), Buf.of(new int[1]), 0, 4, Op.SUM);
                    tickets[2 * i] = window.fetchAndOp(1, 0, 16, Op.SUM);
                    window.getAccumulate(
                        Buf.of(new long[] {1}), Buf.of(tickets, 2 * i + 1, 1), 0, 16, Op.SUM);
                    window.accumulate(Buf.of(new short[] {1, 2, 3}), 0, 26, Op.SUM);
                    window.accumulate(Buf.of(new double[] {1, 2}), 0, 33, Op.SUM);
                    window.accumulate(
                        Buf.of(new double[] {1, 2}, 0, 1, Datatype.DOUBLE_COMPLEX), 0, 64, Op.SUM);
                    for (long seen = 0, was;
                        (was = window.compareAndSwap(seen + 1, seen, 0, 80)) != seen; ) {
                      seen = was;
                    }
                    window.accumulate(Buf.of(new int[] {1}), 0, 124, Op.SUM);
                  }
                  window.flush(0);
                  long[] all = new long[4 * tickets.length];
                  world.allgather(Buf.of(tickets), Buf.of(all));
                  Arrays.sort(all);
                  assertThat(all).isEqualTo(LongStream.range(0, all.length).toArray());
                  int[] ints = new int[5];
                  short[] shorts = new short[3];
                  double[] reals = new double[4];
                  window.getAccumulate(Buf.EMPTY, Buf.of(ints, 0, 4), 0, 0, Op.NO_OP);
                  window.get(Buf.of(ints, 4, 1), 0, 124);
                  window.get(Buf.of(shorts), 0, 26);
                  window.get(Buf.of(reals, 0, 2), 0, 33);
                  window.get(Buf.of(reals, 2, 2), 0, 64);
                  assertThat(window.fetchAndOp(0, 0, 80, Op.NO_OP)).isEqualTo(600);
                  window.unlockAll();
                  assertThat(ints).containsExactly(600, 1200, 600, 600, 600);
                  assertThat(shorts).containsExactly(600, 1200, 1800);
                  assertThat(reals).containsExactly(600, 1200, 600, 1200);
                }));
  }

  /** Even ranks add to all counters at once, and odd ranks to a few, one at a time. */
  private static void addLongAndShort(Comm world, Window forLong, Window forShort, int target) {
    int count = 20_000;
    long[] ones = LongStream.generate(() -> 1).limit(count).toArray();
    long[] expected = new long[count];
    Request everyone = null;
    for (int round = 0; everyone == null || everyone.test().isEmpty(); round++) {
      if (world.rank() % 2 == 0) {
        forLong.accumulate(Buf.of(ones), target, 0, Op.SUM);
        forLong.flush(target);
        Arrays.setAll(expected, i -> expected[i] + 1);
      } else {
        for (int i = round % 7; i < count; i += 997) {
          expected[i]++;
          var _ = forShort.fetchAndOp(1, target, 8L * i, Op.SUM);
        }
      }
      everyone = round == 30 ? world.ibarrier() : everyone;
    }
    world.allreduce(Buf.of(expected), Op.SUM);
    forShort.getAccumulate(Buf.EMPTY, Buf.of(ones), target, 0, Op.NO_OP);
    forShort.flush(target);
    assertThat(Arrays.mismatch(ones, expected)).isEqualTo(-1);
  }

  @OnEveryLayout
  void longAccumulatesAreAtomicBesideSingleWords(Layout layout) {
    layout.run(
        4,
        world -> {
          try (Window window = world.allocateWindow(160_000)) {
            window.lockAll();
            addLongAndShort(world, window, window, 0);
          }
        });
  }

  @Test
  void accumulatesThroughASecondWindowAreAtomicWithTheFirst() {
    Mpi.runThreads(
        2,
        world -> {
          try (Window near = world.allocateSharedWindow(160_000);
              Window far = world.createWindow(Buf.of(near.memory()))) {
            near.lockAll();
            far.lockAll();
            addLongAndShort(world, far, near, 0);
          }
        });
  }

  @OnEveryLayout
  void singleWordsTakeEveryOperationAndTheResultMayBeTheOperand(Layout layout) {
    layout.run(
        2,
        world ->
            onEach(
                world,
                32,
                window -> {
                  int other = 1 - world.rank();
                  int[] old = new int[5];
                  float[] both = {1.5f, 2.5f};
                  window.lockAll();
                  window.accumulate(Buf.of(new int[] {-3}), other, 4, Op.REPLACE);
                  window.fetchAndOp(Buf.of(new int[] {5}), Buf.of(old, 0, 1), other, 4, Op.PROD);
                  window.fetchAndOp(Buf.of(new int[] {-20}), Buf.of(old, 1, 1), other, 4, Op.MAX);
                  for (int i = 2; i < 4; i++) {
                    window.compareAndSwap(
                        Buf.of(new int[] {i}),
                        Buf.of(new int[] {-15}),
                        Buf.of(old, i, 1),
                        other,
                        4);
                  }
                  window.fetchAndOp(Buf.EMPTY, Buf.of(old, 4, 1), other, 4, Op.NO_OP);
                  window.accumulate(Buf.of(new float[] {4}), other, 8, Op.SUM);
                  window.getAccumulate(Buf.of(both), Buf.of(both), other, 8, Op.SUM);
                  window.flush(other);
                  assertThat(old).containsExactly(-3, -15, -15, 2, 2);
                  assertThat(both).containsExactly(4, 0);
                  window.get(Buf.of(both), other, 8);
                  window.unlockAll();
                  assertThat(both).containsExactly(5.5f, 2.5f);
                }));
  }

  @OnEveryLayout
  void longSumsOfDoublesComeFromAnyMemory(Layout layout) {
    int count = 20_003;
    layout.run(
        2,
        world ->
            onEach(
                world,
                8 * count + 16,
                window -> {
                  int other = 1 - world.rank();
                  double[] values = IntStream.rangeClosed(0, count).asDoubleStream().toArray();
                  double[] sums = new double[count + 1];
                  window.lockAll();
                  try (Arena arena = Arena.ofConfined()) {
                    MemorySegment segment = arena.allocateFrom(JAVA_DOUBLE, values).asSlice(8);
                    for (Buf origin :
                        List.of(
                            Buf.of(values, 1, count),
                            Buf.of(segment, Datatype.DOUBLE),
                            Buf.of(segment.asReadOnly(), Datatype.DOUBLE))) {
                      window.accumulate(origin, other, 3, Op.SUM);
                    }
                  }
                  window.flush(other);
                  window.get(Buf.of(sums), other, 3);
                  window.unlockAll();
                  Arrays.setAll(values, i -> i < count ? 3.0 * (i + 1) : 0);
                  assertThat(Arrays.mismatch(sums, values)).isEqualTo(-1);
                }));
  }

  @OnEveryLayout
  void longAndScatteredAccumulatesKeepTheirOrder(Layout layout) {
    int count = 5000;
    layout.run(
        2,
        world ->
            onEach(
                world,
                16 * count,
                window -> {
                  int other = 1 - world.rank();
                  double[] values = IntStream.range(0, count).asDoubleStream().toArray();
                  double[] old = new double[count];
                  double[] last = new double[count];
                  Datatype everyOther = Datatype.DOUBLE.vector(count, 1, 2);
                  window.lock(LockType.SHARED, other, WindowAssertion.NO_CHECK);
                  window.accumulate(Buf.of(values), other, 0, 1, everyOther, Op.REPLACE);
                  Request added =
                      window.raccumulate(Buf.of(values), other, 0, 1, everyOther, Op.SUM);
                  window
                      .rgetAccumulate(Buf.of(values), Buf.of(old), other, 0, 1, everyOther, Op.PROD)
                      .await();
                  added.await();
                  window.rget(Buf.of(last), other, 0, 1, everyOther).await();
                  assertThat(old).isEqualTo(Arrays.stream(values).map(x -> 2 * x).toArray());
                  assertThat(last).isEqualTo(Arrays.stream(values).map(x -> 2 * x * x).toArray());

                  window.rput(Buf.of(new byte[16 * count]), other, 0).await();
                  window.flush(other);
                  try (Arena arena = Arena.ofConfined()) {
                    MemorySegment pairs = arena.allocate(16L * count, 8);
                    Buf buf = Buf.of(pairs, Datatype.valueIndex(Datatype.DOUBLE, Datatype.INT));
                    for (int i = 0; i < count; i++) {
                      pairs.set(JAVA_DOUBLE, 16L * i, i % 2 == 0 ? -1 : i);
                      pairs.set(JAVA_INT, 16L * i + 8, 9);
                    }
                    window.accumulate(buf, other, 0, Op.MAXLOC);
                    window.getAccumulate(Buf.EMPTY, buf, other, 0, Op.NO_OP);
                    window.flushLocal(other);
                    for (int i = 0; i < count; i++) {
                      assertThat(pairs.get(JAVA_DOUBLE, 16L * i)).isEqualTo(i % 2 * i);
                      assertThat(pairs.get(JAVA_INT, 16L * i + 8)).isEqualTo(i % 2 * 9);
                    }
                  }
                  window.unlock(other);
                }));
  }

  @OnEveryLayout
  void nativeBuffersMoveWholeAndClosedOnesAreRefused(Layout layout) {
    layout.run(
        2,
        world ->
            onEach(
                world,
                3 << 20,
                window -> {
                  int other = 1 - world.rank();
                  window.lockAll();
                  Buf closed;
                  try (Arena arena = Arena.ofConfined()) {
                    MemorySegment sent =
                        arena.allocateFrom(JAVA_LONG, LongStream.range(0, 300_001).toArray());
                    MemorySegment got = arena.allocate(sent.byteSize());
                    window.put(Buf.of(sent), other, 3);
                    window.flush(other);
                    window.get(Buf.of(got), other, 3);
                    window.flush(other);
                    assertThat(got.mismatch(sent)).isEqualTo(-1);
                    assertFails(
                        ErrorClass.BUFFER, () -> window.get(Buf.of(got.asReadOnly()), other, 0));
                    closed = Buf.of(got, 0, 1, Datatype.LONG);
                  }
                  assertFails(ErrorClass.BUFFER, () -> window.put(closed, other, 0), "closed");
                  assertFails(
                      ErrorClass.BUFFER,
                      () -> window.fetchAndOp(Buf.of(new long[] {1}), closed, other, 0, Op.SUM));
                  assertThat(window.fetchAndOp(0, other, 0, Op.SUM)).isZero();
                  window.unlockAll();
                }));
  }

  @OnEveryLayout
  void postStartCompleteWait(Layout layout) {
    layout.run(
        3,
        world -> {
          try (Window window = world.allocateWindow(24, 8)) {
            Group group = world.group();
            for (long round = 1; round <= 20; round++) {
              if (world.rank() == 0) {
                window.post(group.excl(0));
                assertThat(window.test()).isFalse();
                world.barrier();
                window.await();
                assertThat(window.memory().toArray(JAVA_LONG)).containsExactly(0, round, 2 * round);
              } else {
                window.start(group.incl(0));
                window.put(Buf.of(new long[] {round * world.rank()}), 0, world.rank());
                assertFails(ErrorClass.RMA_SYNC, () -> window.put(Buf.of(new long[1]), 1, 0));
                world.barrier();
                window.complete();
              }
            }
          }
        });
  }

  @OnEveryLayout
  void dynamicWindowsRefuseWhatIsNotAttached(Layout layout) {
    layout.run(
        2,
        world -> {
          int other = 1 - world.rank();
          long[] array = new long[8000];
          MemorySegment segment = Arena.ofAuto().allocate(8, 8);
          try (Window window = world.createDynamicWindow()) {
            long[] addresses = new long[4];
            world.allgather(
                Buf.of(new long[] {window.attach(Buf.of(array)), window.attach(Buf.of(segment))}),
                Buf.of(addresses));
            assertThat(addresses[2 * world.rank() + 1]).isEqualTo(segment.address());
            assertFails(ErrorClass.RMA_ATTACH, () -> window.attach(Buf.of(array, 5, 1)));
            assertFails(ErrorClass.BASE, () -> window.detach(Buf.of(new long[1])));
            long[] ones = LongStream.generate(() -> 1).limit(8000).toArray();
            window.lockAll();
            window.put(Buf.of(ones), other, addresses[2 * other] + 8);
            assertFails(ErrorClass.RMA_RANGE, () -> window.flush(other), "put", "not attached");
            assertFails(
                ErrorClass.RMA_RANGE,
                () -> window.accumulate(Buf.of(ones), other, addresses[2 * other] + 8, Op.SUM));
            assertFails(ErrorClass.RMA_RANGE, window.rget(Buf.of(new long[1]), other, 64)::await);
            window.put(Buf.of(ones, 0, 1), other, addresses[2 * other] + 16);
            window.put(Buf.of(ones, 0, 1), other, addresses[2 * other + 1]);
            window.flush(other);
            world.barrier();
            assertThat(LongStream.of(array).sum()).isEqualTo(array[2]).isEqualTo(1);
            assertThat(segment.get(JAVA_LONG, 0)).isEqualTo(1);
            window.detach(Buf.of(segment));
            world.barrier();
            window.put(Buf.of(ones, 0, 1), other, addresses[2 * other + 1]);
            assertFails(ErrorClass.RMA_RANGE, window::unlockAll);
            window.lockAll(LockType.EXCLUSIVE);
          }
        });
  }

  /** The worked example of docs/windows.md. */
  @OnEveryLayout
  void sharedMemoryCanBeExposedAndSentThroughASecondWindow(Layout layout) {
    layout.run(
        4,
        world -> {
          try (Comm host = world.splitType(SplitType.SHARED, 0);
              Window near = host.allocateSharedWindow(16, 8);
              Window far = world.createWindow(Buf.of(near.memory()), 8)) {
            near.memory().set(JAVA_LONG, 0, 100 + host.rank());
            near.fence(WindowAssertion.NO_SUCCEED);
            assertThat(near.sharedMemory().byteSize()).isEqualTo(16L * host.size());
            int neighbour = (host.rank() + 1) % host.size();
            int next = (world.rank() + 1) % 4;
            assertThat(near.sharedMemory().get(JAVA_LONG, 16L * neighbour))
                .isEqualTo(100 + neighbour);
            near.lock(LockType.EXCLUSIVE, neighbour);
            // Everyone holds a lock on the first window, which keeps nobody out of the second.
            world.barrier();
            far.lock(LockType.EXCLUSIVE, next);
            far.put(Buf.of(near.memory(neighbour), 0, 8), next, 1);
            far.unlock(next);
            near.unlock(neighbour);
            long[] expected = new long[4];
            world.allgather(Buf.of(new long[] {100 + neighbour}), Buf.of(expected));
            near.sync();
            assertThat(near.memory().get(JAVA_LONG, 8)).isEqualTo(expected[(world.rank() + 3) % 4]);
          }
        });
  }
}
