package cohort.internal.spawn;

import cohort.Buf;
import cohort.MpiException;
import cohort.internal.comm.Bridge;
import cohort.internal.comm.RevocationRelay;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.job.Job;
import cohort.internal.job.Tether;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of a connection between two groups. It lasts while contexts claim it. Then the
 * rank parts: it lets its messages finish and tells its leader, the leaders say goodbye, and each
 * tells its side. No step after a goodbye needs the other group, which may be gone by then.
 */
final class Bond {
  private static final long POLL_NANOS = 1_000_000;
  private static final int PARTING = 1;

  /** The other group's processes, but for this one's kin. */
  final Set<ProcessId> guests = new HashSet<>();

  /** This group's own context. It claims the bonds that hold the group itself together. */
  final Context side;

  final CompletableFuture<Boolean> parted = new CompletableFuture<>();

  /** Both are guarded by the {@link Bonds}. */
  int claims;

  boolean parting;

  private final Dynamics dynamics;
  private final Members remote;
  private final int leader;
  private final Context distress;
  private volatile @Nullable Tether tether;
  private volatile boolean hurried;
  private final Obituaries obituaries;

  Bond(Dynamics dynamics, Bridge.Crossing crossing, Context side) {
    this.dynamics = dynamics;
    this.side = side;
    leader = crossing.leader();
    distress = Venture.distress(crossing.side());
    remote = crossing.remote();
    for (EndpointId member : crossing.remote().asList()) {
      if (!dynamics.isKin(member.process())) {
        guests.add(member.process());
      }
    }
    obituaries =
        new Obituaries(
            side, leader, remote, guests, crossing.call().equals(Dynamics.MEETING_PARENTS));
  }

  /** The tether is the leader's. */
  Claim establish(@Nullable Tether toOtherLeader) {
    tether = toOtherLeader;
    Claim first = dynamics.bonds.add(this);
    dynamics.engine.deaths.listen(obituaries);
    if (toOtherLeader != null) {
      toOtherLeader.arm(this::endJob);
    }
    return first;
  }

  /** Whether the two groups together are just these ranks. */
  boolean isAmong(Members ranks) {
    Set<EndpointId> both = new HashSet<>(side.members.asList());
    both.addAll(remote.asList());
    return both.size() == ranks.size() && both.containsAll(ranks.asList());
  }

  /** For a bond that was never established. */
  void abandon() {
    dynamics.guests.stopNeeding(guests);
    dynamics.guests.dismiss(guests);
    side.free();
  }

  /** The process is about to exit, so a receive that is still posted will never be waited for. */
  void hurry() {
    hurried = true;
  }

  void startParting() {
    Dynamics.start("parting", this::part);
  }

  void cut() {
    Tether line = tether;
    if (line != null) {
      line.cut();
    }
    parted.complete(false);
  }

  private void part() {
    try {
      while (side.endpoint.isBusyWith(dynamics.bonds.guestsOfNoOther(this)) && !hurried) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      // The tether alone reports a death from here on, so that an early exit passes for none.
      dynamics.guests.stopNeeding(guests);
      try (var _ = new RevocationRelay(distress, side)) {
        sayGoodbye();
      }
      dynamics.guests.dismiss(guests);
      side.free();
      parted.complete(true);
    } catch (RuntimeException e) {
      parted.completeExceptionally(e);
    } finally {
      dynamics.engine.deaths.stopListening(obituaries);
      dynamics.bonds.remove(this);
    }
  }

  private void sayGoodbye() {
    PointToPointCalls comm = () -> side;
    Buf nothing = Buf.of(new byte[0]);
    Tether line = tether;
    if (line == null) {
      Failure.unlessGone(() -> comm.sendrecv(nothing, leader, PARTING, nothing, leader, PARTING));
      return;
    }
    withEachFollower(rank -> comm.recv(nothing, rank, PARTING));
    try {
      line.part();
    } catch (MpiException lost) {
      if (!outlivesTheOthers()) {
        throw lost;
      }
    }
    withEachFollower(rank -> comm.send(nothing, rank, PARTING));
  }

  private void withEachFollower(IntConsumer step) {
    IntStream.range(0, side.members.size())
        .filter(rank -> rank != leader)
        .forEach(rank -> Failure.unlessGone(() -> step.accept(rank)));
  }

  private boolean outlivesTheOthers() {
    return dynamics.engine.deaths.areTolerated() && !obituaries.isToParents();
  }

  private void endJob(int status, String reason) {
    if (outlivesTheOthers() && !reason.contains(Job.ABORTED)) {
      System.err.println("a connected job has ended: " + reason);
      obituaries.otherJobHasEnded();
      return;
    }
    try {
      dynamics.engine.aborter.abort(
          status == 0 ? 1 : status, "a connected job has ended: " + reason);
    } catch (MpiException endedWithinThisJvm) {
      // The thread that started the job throws it.
    }
  }
}
