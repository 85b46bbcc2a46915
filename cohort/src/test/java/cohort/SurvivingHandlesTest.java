package cohort;

import static cohort.testing.Mortal.assertMeetsDeath;
import static cohort.testing.Mortal.awaitDeaths;
import static cohort.testing.Mortal.kill;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Windows, files and intercommunicators after a death. */
class SurvivingHandlesTest {
  @Mortal.Test
  void aDeadHoldersLockIsReportedAndTheOtherPartsServeOn(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          Window window = world.allocateWindow(8);
          if (world.rank() == 3) {
            window.lock(LockType.EXCLUSIVE, 1);
          }
          kill(world, 3);
          assertMeetsDeath(() -> window.lock(LockType.SHARED, 1), "rank 3", "may hold the lock");
          assertMeetsDeath(() -> window.lock(LockType.SHARED, 3), "rank 3 has died");
          if (world.rank() == 2) {
            // Its part stays in service until all survivors have closed.
            window.close();
          }
          var _ = world.shrink();
          if (world.rank() == 0) {
            long[] value = {0};
            for (int i = 0; i < 20; i++) {
              window.lock(LockType.EXCLUSIVE, 2);
              window.get(Buf.of(value), 2, 0);
              window.flush(2);
              window.put(Buf.of(new long[] {value[0] + 1}), 2, 0);
              window.unlock(2);
            }
            assertThat(value).containsExactly(19);
            assertMeetsDeath(() -> window.lockAll(LockType.EXCLUSIVE));
          }
          window.close();
        });
  }

  @Mortal.Test
  void windowsCloseWhenRankZeroIsDead(Layout layout) {
    Mortal.run(
        layout,
        3,
        world -> {
          Window locked = world.createWindow(Buf.of(new long[1]));
          Window fenced = world.allocateWindow(8);
          locked.lockAll(LockType.SHARED);
          kill(world, 0);
          assertMeetsDeath(fenced::fence);
          locked.close();
          fenced.close();
          assertThat(world.validateAll().size()).isOne();
          assertMeetsDeath(() -> world.allocateWindow(8), "allocateWindow on rank");
          world.shrink().allocateWindow(8).free();
        });
  }

  @Mortal.Test
  void nobodyWaitsForASurvivorThatADeathHasMadeLeaveAnEpoch(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          try (Window window = world.allocateWindow(8)) {
            kill(world, 3);
            Group leaver = world.group().incl(0);
            if (world.rank() == 1) {
              assertMeetsDeath(() -> window.start(leaver), "rank 3");
            } else if (world.rank() == 2) {
              window.post(leaver);
              assertMeetsDeath(window::await, "rank 3");
            }
          }
        });
  }

  @Mortal.Test
  void aCallThatMeetsADeathGivesItsOwnNameAndEndsItsEpoch(Layout layout) {
    Mortal.run(
        layout,
        2,
        world -> {
          Window window = world.allocateWindow(8);
          List<MpiException> handled = new ArrayList<>();
          window.setErrorHandler((_, error) -> handled.add(error));
          Group dead = world.group().incl(1);
          kill(world, 1);
          awaitDeaths(world, 1);
          assertMeetsDeath(() -> window.start(dead));
          window.post(dead);
          assertMeetsDeath(window::await);
          window.post(dead);
          assertMeetsDeath(window::test);
          assertMeetsDeath(window::fence);
          assertThat(handled)
              .extracting(error -> error.getMessage().split(" ", 2)[0])
              .containsExactly("start", "await", "await", "fence");
          window.free();
        });
  }

  @Mortal.Test
  void unlockingADeadTargetLeavesNothingInTheWindowsWord(Layout layout) {
    Mortal.run(
        layout,
        2,
        world -> {
          Window window = world.allocateWindow(8);
          if (world.rank() == 0) {
            window.lock(LockType.EXCLUSIVE, 1);
          }
          kill(world, 1);
          awaitDeaths(world, 1);
          window.unlock(1);
          window.lockAll(LockType.EXCLUSIVE);
          assertThat(window.lockHolders(0)).isEqualTo(world.group().incl(0));
          window.close();
        });
  }

  @Mortal.Test
  void revokingThePeerCommunicatorFreesALeaderWhosePartnerNeverComes(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          Comm half = world.split(world.rank() / 2, 0);
          kill(world, 3);
          if (world.rank() == 2) {
            world.revoke();
          } else {
            assertThatThrownBy(() -> half.createIntercomm(0, world, 2, 0))
                .isInstanceOf(RevokedException.class);
          }
        });
  }

  @Mortal.Test
  void aFileServesTheSurvivors(Layout layout, @TempDir Path directory) {
    Mortal.run(
        layout,
        3,
        world -> {
          ParallelFile file =
              world.openFile(directory.resolve("data"), FileMode.CREATE, FileMode.READ_WRITE);
          file.setAtomic(true);
          kill(world, 1);
          awaitDeaths(world, 1);
          assertMeetsDeath(() -> file.writeAtAll(0, Buf.of(new byte[1])));
          file.writeShared(Buf.of(new byte[10]));
          Comm survivors = world.shrink();
          assertThat(file.sharedPosition()).isEqualTo(20);
          kill(survivors, 0);
          assertMeetsDeath(file::sharedPosition, "rank 0 has died");
          assertThat(file.size()).isEqualTo(20);
          file.close();
        });
  }
}
