package cohort;

import static cohort.testing.Errors.assertFails;
import static cohort.testing.Mortal.assertMeetsDeath;
import static cohort.testing.Mortal.awaitDeaths;
import static cohort.testing.Mortal.kill;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.testing.Layout;
import cohort.testing.Mortal;
import cohort.testing.OnEveryLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** What deaths and revocations do to operations. */
class DeathTest {
  private static final int LONG = 3 << 20;

  private static Buf word(int value) {
    return Buf.of(new int[] {value});
  }

  @Mortal.Test
  void onlyWhatInvolvesTheDeadFails(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          kill(world, 2);
          assertMeetsDeath(world::barrier, "barrier", "rank 2 has died");
          assertMeetsDeath(() -> world.recv(word(0), 2, 0), "recv", "rank 2 has died");
          assertMeetsDeath(() -> world.send(word(0), 2, 0));
          assertMeetsDeath(() -> world.bsend(word(0), 2, 0));
          assertMeetsDeath(() -> world.probe(2, 0));
          assertMeetsDeath(() -> world.iprobe(2, 0));
          assertMeetsDeath(() -> world.recv(word(0), Comm.ANY_SOURCE, 9));
          assertMeetsDeath(() -> world.allreduce(1, Op.SUM));
          assertMeetsDeath(() -> world.ibarrier().await());
          assertMeetsDeath(() -> world.split(0, 0));
          assertThat(world.failedGroup().translateRanks(world.group())).containsExactly(2);
          if (world.rank() < 2) {
            int[] got = {-1};
            world.sendrecv(
                word(world.rank()), 1 - world.rank(), 0, Buf.of(got), 1 - world.rank(), 0);
            assertThat(got).containsExactly(1 - world.rank());
          }
        });
  }

  @Mortal.Test
  void aDeathEndsWhatIsUnderWay(Layout layout) {
    Mortal.run(
        layout,
        2,
        world -> {
          List<Request> doomed = new ArrayList<>();
          if (world.rank() == 0) {
            doomed.add(world.irecv(word(0), 1, 1));
            doomed.add(world.issend(word(0), 1, 1));
            doomed.add(world.isend(Buf.of(new byte[LONG]), 1, 1));
            doomed.add(world.ibarrier());
          } else {
            world.send(word(7), 0, 2);
            var _ = world.isend(Buf.of(new byte[LONG]), 0, 3);
            var _ = world.isend(Buf.of(new byte[LONG]), 0, 4);
          }
          Message claimed = world.rank() == 0 ? world.mprobe(1, 4) : null;
          kill(world, 1);
          doomed.forEach(request -> assertMeetsDeath(request::await, "rank 1 has died"));
          assertMeetsDeath(() -> world.recv(Buf.of(new byte[LONG]), 1, 3));
          assertMeetsDeath(() -> Objects.requireNonNull(claimed).recv(Buf.of(new byte[LONG])));
          int[] whole = {0};
          world.recv(Buf.of(whole), 1, 2);
          assertThat(whole).containsExactly(7);
        });
  }

  @Mortal.Test
  void aWildcardReceiveStaysPendingUntilItsOwnCommunicatorAcknowledges(Layout layout) {
    Mortal.run(
        layout,
        3,
        world -> {
          Comm one = world.dup();
          Comm other = world.dup();
          int[] got = {0};
          Request onOne = one.irecv(Buf.of(got), Comm.ANY_SOURCE, 0);
          Request onOther = other.irecv(word(0), Comm.ANY_SOURCE, 0);
          kill(world, 2);
          assertFails(ErrorClass.PROC_FAILED_PENDING, onOne::await, "rank 2 has died");
          assertFails(ErrorClass.PROC_FAILED_PENDING, () -> Request.awaitAll(onOne));
          assertThat(one.ackFailed(0)).isZero();
          assertThat(one.ackFailed(5)).isOne();
          assertThat(onOne.test()).isEmpty();
          assertFails(ErrorClass.PROC_FAILED_PENDING, onOther::test);
          assertThat(one.agree(true)).isTrue();
          assertMeetsDeath(() -> other.agree(true), "ackFailed");
          one.send(word(5), 1 - world.rank(), 0);
          assertThat(onOne.await().source()).isEqualTo(1 - world.rank());
          assertThat(got).containsExactly(5);
          onOther.cancel();
          assertThat(onOther.await().cancelled()).isTrue();
          assertFails(ErrorClass.ARG, () -> one.ackFailed(-1), "-1");
        });
  }

  @OnEveryLayout
  void revokingEndsOneCommunicatorAndLeavesItsDuplicate(Layout layout) {
    layout.run(
        3,
        world -> {
          Comm doomed = world.dup();
          Comm spared = world.dup();
          int next = (world.rank() + 1) % 3;
          List<Request> requests = new ArrayList<>();
          requests.add(doomed.irecv(word(0), Comm.ANY_SOURCE, 0));
          requests.add(doomed.issend(word(0), next, 1));
          requests.add(doomed.isend(Buf.of(new byte[LONG]), next, 1));
          doomed.send(word(0), next, 2);
          if (world.rank() > 0) {
            requests.add(doomed.ibarrier());
          }
          assertThat(doomed.isRevoked()).isFalse();
          var _ = world.agree(true);
          if (world.rank() == 0) {
            doomed.revoke();
          }
          for (Request request : requests) {
            assertThatThrownBy(request::await).isInstanceOf(RevokedException.class);
          }
          assertThat(doomed.isRevoked()).isTrue();
          assertFails(ErrorClass.REVOKED, () -> doomed.send(word(0), next, 0), "revoked");
          assertFails(ErrorClass.REVOKED, () -> doomed.recv(word(0), (next + 1) % 3, 2));
          assertFails(ErrorClass.REVOKED, () -> doomed.iprobe(Comm.ANY_SOURCE, 2));
          assertFails(ErrorClass.REVOKED, doomed::barrier);
          assertFails(ErrorClass.REVOKED, () -> doomed.allreduce(1, Op.SUM));
          assertThat(spared.isRevoked()).isFalse();
          assertThat(spared.allreduce(1, Op.SUM)).isEqualTo(3);
          assertThat(doomed.agree(~(1 << world.rank()))).isEqualTo(~7);
          assertThat(doomed.shrink().allreduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  @OnEveryLayout
  void aRevocationEndsTheConstructorsThatTheRevokerNeverCalls(Layout layout) {
    layout.run(
        4,
        world -> {
          int side = world.rank() % 2;
          Comm inter = world.split(side, 0).createIntercomm(0, world, 1 - side, 0);
          assertEndsByRevocation(world, world, comm -> comm.createGroup(comm.group(), 0));
          assertEndsByRevocation(world, world, comm -> comm.connect("any", 0));
          assertEndsByRevocation(world, world, comm -> comm.allocateWindow(8));
          assertEndsByRevocation(
              world, world, comm -> comm.openFile(Path.of("any"), FileMode.READ_ONLY));
          assertEndsByRevocation(world, inter, comm -> comm.merge(side == 0));
          assertEndsByRevocation(world, inter, comm -> comm.split(0, 0));
          assertEndsByRevocation(world, inter, comm -> comm.createEndpoints(1));
          assertThat(inter.merge(side == 0).allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @OnEveryLayout
  void aWindowThatOneRankHasMadeOutlivesItsRevocationOfTheCommunicator(Layout layout) {
    layout.run(
        3,
        world -> {
          for (int round = 0; round < 10; round++) {
            try (Comm comm = world.dup();
                Window window = comm.allocateWindow(8)) {
              comm.revoke();
              window.fence();
              assertThat(window.group()).isEqualTo(world.group());
            }
          }
        });
  }

  /** The world's rank 0 revokes a duplicate, once the others have had time to start the call. */
  private static void assertEndsByRevocation(Comm world, Comm original, Function<Comm, ?> call)
      throws InterruptedException {
    try (Comm comm = original.dup()) {
      world.barrier();
      if (world.rank() == 0) {
        Thread.sleep(10);
        comm.revoke();
      } else {
        assertFails(ErrorClass.REVOKED, () -> call.apply(comm));
      }
      world.barrier();
      assertFails(ErrorClass.REVOKED, () -> call.apply(comm));
    }
  }

  @Mortal.Test
  void createGroupOutlivesADeathOutsideTheGroupButNotARevocation(Layout layout) {
    Mortal.run(
        layout,
        3,
        world -> {
          Group living = world.group().incl(0, 1);
          kill(world, 2);
          awaitDeaths(world, 1);
          assertThat(world.createGroup(living, 0).orElseThrow().allreduce(1, Op.SUM)).isEqualTo(2);
          if (world.rank() == 0) {
            world.revoke();
          } else {
            assertFails(ErrorClass.REVOKED, () -> world.createGroup(living, 0), "createGroup");
          }
        });
  }

  @Mortal.Test
  void aRevocationWaitsForACommunicatorThatIsNotMadeYet(Layout layout) {
    Mortal.run(
        layout,
        2,
        world -> {
          if (world.rank() == 0) {
            world.dup().revoke();
          }
          world.barrier();
          kill(world, 0);
          awaitDeaths(world, 1);
          assertThat(world.dup().isRevoked()).isTrue();
          assertThat(world.dup().isRevoked()).isFalse();
        });
  }
}
