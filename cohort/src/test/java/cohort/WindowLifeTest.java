package cohort;

import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WindowLifeTest {
  @OnEveryLayout
  void closeDropsLocksAndLeavesThePartInService(Layout layout) {
    layout.run(
        2,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            if (world.rank() == 0) {
              window.lockAll(LockType.EXCLUSIVE);
              window.put(Buf.of(new long[] {3}), 1, 0);
              window.memory().set(JAVA_LONG, 0, 4);
            } else {
              world.recv(Buf.EMPTY, 0, 0);
              window.lockAll(LockType.EXCLUSIVE);
              assertThat(window.memory().get(JAVA_LONG, 0)).isEqualTo(3);
              assertThat(window.fetchAndOp(1, 0, 0, Op.SUM)).isEqualTo(4);
            }
          }
          if (world.rank() == 0) {
            world.send(Buf.EMPTY, 1, 0);
          }
        });
  }

  @OnEveryLayout
  void closeOverOwnMemoryWaitsUntilThatIsFinal(Layout layout) {
    layout.run(
        2,
        world -> {
          int[] own = new int[1];
          try (Window window = world.createWindow(Buf.of(own))) {
            if (world.rank() == 1) {
              Thread.sleep(50);
              window.lock(LockType.SHARED, 0);
              window.put(Buf.of(new int[] {9}), 0, 0);
            }
          }
          assertThat(own).containsExactly(world.rank() == 0 ? 9 : 0);
        });
  }

  @Test
  void closeOverOwnMemoryGivesUpInADeadlock() {
    Layout.MIXED.run(
        2,
        world -> {
          int[] own = new int[1];
          Window window = world.createWindow(Buf.of(own));
          if (world.rank() == 0) {
            assertFails(ErrorClass.RMA_SYNC, window::close, "deadlocked");
            world.send(Buf.EMPTY, 1, 0);
          } else {
            world.recv(Buf.EMPTY, 0, 0);
            window.lock(LockType.SHARED, 0);
            window.put(Buf.of(new int[] {9}), 0, 0);
            assertFails(ErrorClass.RMA_RANGE, window::close, "released");
          }
          world.barrier();
          assertThat(own).containsExactly(0);
        });
  }

  @OnEveryLayout
  void creationThatFailsOnOneRankThrowsOnAll(Layout layout) {
    layout.run(
        3,
        world -> {
          boolean odd = world.rank() == 1;
          assertFails(ErrorClass.SIZE, () -> world.allocateWindow(odd ? -1 : 8), "-1 bytes");
          assertFails(ErrorClass.DISP, () -> world.allocateWindow(8, odd ? 0 : 1));
          assertFails(
              ErrorClass.NO_MEM, () -> world.allocateWindow(odd ? 1L << 45 : 8), "available");
          assertFails(
              ErrorClass.INFO_VALUE,
              () -> world.allocateWindow(8, 1, Info.of("no_locks", "maybe")));
          try (Arena arena = Arena.ofConfined()) {
            Buf memory = odd ? Buf.of(arena.allocate(8)) : Buf.EMPTY;
            assertFails(ErrorClass.BUFFER, () -> world.createWindow(memory), "Arena.ofShared");
          }
          if (layout == Layout.MIXED) {
            assertFails(
                ErrorClass.RMA_SHARED, () -> world.allocateSharedWindow(8), "several hosts");
          }
          world.allocateWindow(odd ? 0 : 8).free();
        });
  }

  @Test
  void keepsPropertiesAndCallsItsHandlers() {
    Mpi.runThreads(
        2,
        world -> {
          List<String> heard = new ArrayList<>();
          Info hints = Info.of("alloc_shared_noncontig", " TRUE").with("unknown", "x");
          try (Window window =
              world.allocateSharedWindow(5L * world.rank(), 1 + world.rank(), hints)) {
            assertThat(window.flavor()).isEqualTo(Window.Flavor.SHARED);
            assertThat(window.group()).isEqualTo(world.group());
            assertThat(window.bytes(1)).isEqualTo(5);
            assertThat(window.displacementUnit(1)).isEqualTo(2);
            assertThat(window.memory(Comm.PROC_NULL)).isEqualTo(window.memory(1));
            window.setInfo(Info.of("accumulate_ordering", "none").with("no_locks", "true"));
            assertFails(ErrorClass.RMA_SYNC, window::lockAll, "no_locks");
            assertThat(window.info().asMap())
                .containsEntry("alloc_shared_noncontig", "true")
                .containsEntry("accumulate_ordering", "none")
                .doesNotContainKey("unknown");
            window.setName("grid");
            window.setAttribute(
                AttributeKey.<String>of("key").onDelete((_, value) -> heard.add(value)), "deleted");
            window.setErrorHandler((failed, _) -> heard.add(failed.name()));
            assertFails(ErrorClass.RMA_FLAVOR, () -> window.attach(Buf.EMPTY));
          }
          assertThat(heard).containsExactly("grid", "deleted");
        });
  }

  /** Mappings of Cohort's shared memory, and descriptors of it. */
  private static long resources() throws IOException {
    long mappings =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains("cohort-shared"))
            .count();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      return mappings + descriptors.filter(WindowLifeTest::isSharedMemory).count();
    }
  }

  private static boolean isSharedMemory(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString().contains("cohort-shared");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  @OnEveryLayout
  @EnabledOnOs(OS.LINUX)
  void leavesNothingBehind(Layout layout) throws IOException {
    long outside = resources();
    layout.run(
        2,
        world -> {
          world.barrier();
          world.barrier();
          long before = resources();
          for (int i = 0; i < 20; i++) {
            world.allocateWindow(1 << 16).close();
            world.createDynamicWindow().free();
          }
          world.barrier();
          assertThat(resources()).isLessThanOrEqualTo(before);
          world.barrier();
          assertThat(world.allocateWindow(8).memory().byteSize()).isEqualTo(8);
        });
    assertThat(resources()).isLessThanOrEqualTo(outside);
  }
}
