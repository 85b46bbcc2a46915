package cohort;

import static cohort.LockType.EXCLUSIVE;
import static cohort.LockType.SHARED;
import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ranks share this JVM on every layout, so tests can watch them through ordinary objects. */
class WindowLockTest {
  /** Returns once a rank's request has been refused and has begun to wait. */
  private static void awaitAsking(Window window, int asker, int target)
      throws InterruptedException {
    while (IntStream.of(window.lockHolders(target).translateRanks(window.group()))
        .noneMatch(rank -> rank == asker)) {
      Thread.sleep(1);
    }
    Thread.sleep(20);
  }

  @OnEveryLayout
  void exclusiveLockAllProtectsACounterOnEveryRank(Layout layout) {
    layout.run(
        4,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            long[] counters = new long[4];
            for (int round = 0; round < 1000; round++) {
              window.lockAll(EXCLUSIVE);
              for (int rank = 0; rank < 4; rank++) {
                window.get(Buf.of(counters, rank, 1), rank, 0);
              }
              window.flushAll();
              for (int rank = 0; rank < 4; rank++) {
                counters[rank]++;
                window.put(Buf.of(counters, rank, 1), rank, 0);
              }
              window.unlockAll();
            }
            world.barrier();
            assertThat(window.memory().get(JAVA_LONG, 0)).isEqualTo(4000);
          }
        });
  }

  /** Until a window's first lock-all, locks on its parts take a shorter way. */
  @Test
  @SuppressWarnings("ThreadPriorityCheck") // The yield invites an intruder.
  void firstLockAllOnAWindowExcludesLocksThatAreUnderWay() {
    Mpi.runThreads(
        3,
        world -> {
          for (int round = 0; round < 200; round++) {
            Window window = world.allocateWindow(8);
            increment(window, 1, 5 + round % 20);
            if (world.rank() == round % 3) {
              window.lockAll(round % 2 == 0 ? EXCLUSIVE : SHARED);
              long before = window.memory(1).get(JAVA_LONG, 0);
              Thread.yield();
              window.sync();
              assertThat(window.memory(1).get(JAVA_LONG, 0)).isEqualTo(before);
              window.unlockAll();
            }
            increment(window, 1, 45 - round % 20);
            world.barrier();
            assertThat(window.memory(1).get(JAVA_LONG, 0)).isEqualTo(150);
            window.free();
          }
        });
  }

  @OnEveryLayout
  void firstSharedLockAllWaitsForWritersOnly(Layout layout) {
    AtomicBoolean released = new AtomicBoolean();
    layout.run(
        2,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 1) {
              window.lock(SHARED, 0);
              window.lock(EXCLUSIVE, 1);
              world.barrier();
              awaitAsking(window, 0, 1);
              released.set(true);
              window.unlock(1);
            } else {
              world.barrier();
              window.lockAll(SHARED);
              assertThat(released).isTrue();
            }
            world.barrier();
          }
        });
  }

  @OnEveryLayout
  void lockAllWaitsForASharedLock(Layout layout) {
    AtomicBoolean released = new AtomicBoolean();
    layout.run(
        3,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 1) {
              window.lock(SHARED, 2);
            }
            world.barrier();
            if (world.rank() == 0) {
              window.lockAll(EXCLUSIVE);
              assertThat(released).isTrue();
              window.unlockAll();
            } else if (world.rank() == 1) {
              awaitAsking(window, 0, 2);
              released.set(true);
              window.unlock(2);
            }
          }
        });
  }

  @OnEveryLayout
  void holderTakesAnotherLockWhileLockAllWaits(Layout layout) {
    AtomicBoolean tookBoth = new AtomicBoolean();
    layout.run(
        4,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 1) {
              window.lock(EXCLUSIVE, 3);
            }
            world.barrier();
            if (world.rank() == 0) {
              window.lockAll(EXCLUSIVE);
              assertThat(tookBoth).isTrue();
              window.unlockAll();
            } else if (world.rank() == 1) {
              awaitAsking(window, 0, 3);
              window.lock(EXCLUSIVE, 2);
              tookBoth.set(true);
              window.unlock(3);
              window.unlock(2);
            }
          }
        });
  }

  @OnEveryLayout
  void readerPassesAWaitingWriter(Layout layout) {
    AtomicBoolean heard = new AtomicBoolean();
    layout.run(
        3,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 0) {
              window.lock(SHARED, 1);
            }
            world.barrier();
            if (world.rank() == 0) {
              world.recv(Buf.EMPTY, 1, 0);
              heard.set(true);
            } else if (world.rank() == 1) {
              awaitAsking(window, 2, 1);
              window.lock(SHARED, 1);
              world.send(Buf.EMPTY, 0, 0);
            } else {
              window.lock(EXCLUSIVE, 1);
              assertThat(heard).isTrue();
            }
            window.unlock(1);
          }
        });
  }

  @OnEveryLayout
  void writerGetsPastReadersThatAlwaysOverlap(Layout layout) {
    AtomicBoolean written = new AtomicBoolean();
    AtomicInteger entries = new AtomicInteger();
    layout.run(
        3,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 0) {
              while (entries.get() < 4) {
                Thread.sleep(1);
              }
              window.lockAll(EXCLUSIVE);
              written.set(true);
              window.unlockAll();
            }
            while (!written.get()) {
              window.lock(SHARED, 0);
              // Stays until the other reader is in, unless that one is held back for long.
              int own = entries.incrementAndGet();
              for (int naps = 0; naps < 30 && entries.get() == own; naps++) {
                Thread.sleep(1);
              }
              window.unlock(0);
            }
          }
        });
  }

  @OnEveryLayout
  void threadsOfOneRankLockDifferentTargetsAtOnce(Layout layout) {
    layout.run(
        3,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            List<Future<?>> workers = new ArrayList<>();
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
              for (int target : new int[] {0, 1, 2}) {
                workers.add(threads.submit(() -> increment(window, target, 50)));
              }
            }
            for (Future<?> worker : workers) {
              worker.get();
            }
            window.fence();
            assertThat(window.memory().get(JAVA_LONG, 0)).isEqualTo(150);
          }
        });
  }

  private static void increment(Window window, int target, int times) {
    long[] value = new long[1];
    for (int i = 0; i < times; i++) {
      window.lock(EXCLUSIVE, target);
      window.get(Buf.of(value), target, 0);
      window.flush(target);
      value[0]++;
      window.put(Buf.of(value), target, 0);
      window.unlock(target);
    }
  }

  @OnEveryLayout
  void holdersAreNamed(Layout layout) {
    layout.run(
        4,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            switch (world.rank()) {
              case 1, 2 -> window.lock(SHARED, 3);
              case 3 -> window.lockAll();
              default -> {}
            }
            world.barrier();
            assertThat(window.lockHolders(3)).isEqualTo(world.group().incl(1, 2, 3));
            assertThat(window.lockHolders(1)).isEqualTo(world.group().incl(3));
            world.barrier();
            switch (world.rank()) {
              case 1, 2 -> window.unlock(3);
              case 3 -> window.unlockAll();
              default -> {}
            }
            world.barrier();
            assertThat(window.lockHolders(3).size()).isZero();
          }
        });
  }

  @OnEveryLayout
  void operationsFinishWhileTheTargetIsOutsideMpi(Layout layout) {
    CountDownLatch done = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          long[] own = {0, 7};
          try (Window window = world.createWindow(Buf.of(own))) {
            if (world.rank() == 0) {
              done.await();
              assertThat(own).containsExactly(5, 8);
            } else {
              window.lock(EXCLUSIVE, 0);
              window.put(Buf.of(new long[] {5}), 0, 0);
              assertThat(window.fetchAndOp(1, 0, 1, Op.SUM)).isEqualTo(7);
              window.unlock(0);
              done.countDown();
            }
          }
        });
  }

  @OnEveryLayout
  void misuseThrowsAndTouchesNothing(Layout layout) {
    layout.run(
        2,
        world -> {
          for (Window window :
              new Window[] {world.allocateWindow(16, 8), world.createWindow(Buf.of(new long[2]))}) {
            int other = 1 - world.rank();
            Buf one = Buf.of(new long[] {-1});
            Buf two = Buf.of(new long[] {-1, -1});
            assertFails(ErrorClass.RMA_SYNC, () -> window.put(one, other, 0), "put", "no epoch");
            assertFails(ErrorClass.RMA_SYNC, () -> window.fetchAndOp(1, other, 0, Op.SUM));
            assertFails(ErrorClass.RMA_SYNC, () -> window.flush(other));
            assertFails(ErrorClass.RMA_SYNC, () -> window.unlock(other), "holds no lock");
            assertFails(ErrorClass.RMA_SYNC, window::unlockAll);
            assertFails(ErrorClass.RMA_SYNC, window::complete);
            assertFails(ErrorClass.RMA_SYNC, window::await);
            assertFails(ErrorClass.RANK, () -> window.lock(SHARED, 2));
            assertFails(ErrorClass.ASSERT, () -> window.lock(SHARED, 0, WindowAssertion.NO_PUT));
            window.lock(SHARED, other);
            assertFails(ErrorClass.RMA_SYNC, () -> window.lock(SHARED, other), "already locked");
            assertFails(ErrorClass.RMA_SYNC, window::lockAll, "unlock first");
            assertFails(ErrorClass.RMA_SYNC, window::fence);
            assertFails(ErrorClass.RMA_SYNC, window::free);
            assertFails(ErrorClass.RMA_SYNC, () -> window.put(one, world.rank(), 0));
            for (long displacement : new long[] {1, -1, 1L << 61, Long.MAX_VALUE}) {
              assertFails(
                  ErrorClass.RMA_RANGE, () -> window.put(two, other, displacement), "16 bytes");
              assertFails(
                  ErrorClass.RMA_RANGE, () -> window.accumulate(two, other, displacement, Op.SUM));
            }
            assertFails(ErrorClass.RMA_RANGE, () -> window.compareAndSwap(1, 0, other, 2));
            assertFails(ErrorClass.TRUNCATE, () -> window.put(two, other, 0, 1, Datatype.LONG));
            assertFails(
                ErrorClass.TYPE,
                () -> window.accumulate(one, other, 0, 1, Datatype.DOUBLE, Op.SUM));
            assertFails(
                ErrorClass.OP, () -> window.accumulate(one, other, 0, Op.ofLong(true, Long::sum)));
            window.get(two, other, 0);
            window.unlock(other);
            assertThat((long[]) two.memory()).containsExactly(0, 0);
            window.lockAll(EXCLUSIVE);
            assertFails(ErrorClass.RMA_SYNC, () -> window.lock(SHARED, other), "unlockAll first");
            window.unlockAll();
            window.free();
            assertFails(ErrorClass.WIN, () -> window.put(one, other, 0), "freed");
          }
        });
  }
}
