package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Deaths and revocations in a {@code createIntercomm} between a job of three and a job of one. */
class BridgeFailureTest {
  private interface Part {
    /** The peer communicator has the three, and then the one. */
    void play(Comm world, Comm peer) throws Exception;
  }

  /** Returns once both jobs have finalized. */
  private static void run(Layout layout, Part three, Part one) throws Exception {
    CompletableFuture<String> port = new CompletableFuture<>();
    Mpi.Program server =
        world -> {
          if (world.rank() == 0) {
            port.complete(world.session().openPort());
          }
          three.play(world, settled(world.accept(port.join(), 0).merge(false)));
        };
    Mpi.Program client =
        world -> one.play(world, settled(world.connect(port.join(), 0).merge(true)));
    FutureTask<?> first = start(() -> Mortal.run(layout, 3, server));
    FutureTask<?> second = start(() -> Mortal.run(layout, 1, client));
    first.get(30, TimeUnit.SECONDS);
    second.get(30, TimeUnit.SECONDS);
  }

  private static FutureTask<?> start(Runnable job) {
    FutureTask<?> task = new FutureTask<>(job, null);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  private static Comm settled(Comm comm) {
    assertThat(comm.agree(1)).isOne();
    return comm;
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void aDeathInOneGroupFailsTheCallInBoth(Layout layout) throws Exception {
    run(
        layout,
        (world, peer) -> {
          Mortal.kill(world, 2);
          Mortal.awaitDeaths(world, 1);
          Mortal.assertMeetsDeath(() -> world.createIntercomm(0, peer, 3, 0), "createIntercomm");
        },
        (world, peer) ->
            Mortal.assertMeetsDeath(() -> world.createIntercomm(0, peer, 0, 0), "createIntercomm"));
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void aRevocationMidwayFailsTheCallInBothAndLeavesNothingForTheNext(Layout layout)
      throws Exception {
    run(
        layout,
        (world, peer) -> {
          Comm doomed = world.dup();
          if (world.rank() == 2) {
            // By then the others have the offer, and wait for this rank's address.
            Thread.sleep(200);
            doomed.revoke();
          } else {
            assertFails(ErrorClass.REVOKED, () -> doomed.createIntercomm(0, peer, 3, 0));
          }
          assertThat(world.createIntercomm(0, peer, 3, 0).allreduce(1, Op.SUM)).isEqualTo(1);
        },
        (world, peer) -> {
          assertFails(ErrorClass.REVOKED, () -> world.createIntercomm(0, peer, 0, 0));
          assertThat(world.createIntercomm(0, peer, 0, 0).allreduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  /** Late in the call, it fails on some ranks and succeeds on others. */
  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void bothJobsFinalizeWheneverARevocationStrikes(Layout layout) throws Exception {
    int rounds = 30;
    run(
        layout,
        (world, peer) -> {
          for (int round = 0; round < rounds; round++) {
            Comm doomed = world.dup();
            peer.barrier();
            long delay = 20_000L * round * round;
            Thread revoker =
                Thread.ofPlatform()
                    .start(
                        () -> {
                          LockSupport.parkNanos(delay);
                          if (world.rank() == 1) {
                            doomed.revoke();
                          }
                        });
            tryToBridge(doomed, peer, 3);
            revoker.join();
          }
          assertThat(peer.allreduce(1, Op.SUM)).isEqualTo(4);
        },
        (world, peer) -> {
          for (int round = 0; round < rounds; round++) {
            peer.barrier();
            tryToBridge(world, peer, 0);
          }
          assertThat(peer.allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  private static void tryToBridge(Comm side, Comm peer, int remoteLeader) {
    try (Comm bridge = side.createIntercomm(0, peer, remoteLeader, 0)) {
      assertThat(bridge.size() + bridge.remoteSize()).isEqualTo(4);
    } catch (RevokedException struckInTime) {
      // Either outcome is correct.
    }
  }
}
