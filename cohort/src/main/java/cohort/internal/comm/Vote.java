package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.engine.Context;
import cohort.internal.engine.Faults;
import cohort.internal.engine.Members;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Standing;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One agreement as a request, and what each call makes of its decision. */
final class Vote extends Operation implements Ledger.Caller {
  enum Purpose {
    AGREE,
    SHRINK,
    VALIDATE
  }

  /** Keeps the ids of agreements' children from those of the others, which count from 0. */
  private static final long BY_AGREEMENT = -0xA62EE;

  private final Purpose purpose;
  private final int own;
  private BitSet dead = new BitSet();
  private long freshId;
  private int agreed;

  Vote(Context context, String call, Purpose purpose, int flags) {
    super(context, call);
    this.purpose = purpose;
    own = flags;
  }

  /** Each group of an intercommunicator has its half of the flags, and leaves the other alone. */
  @Override
  protected void begin() {
    context.pin();
    long cleared = Integer.toUnsignedLong(~own) << half(context.standing().membersStart);
    Ledgers.of(context).propose(context, ~cleared, this);
  }

  private static int half(int start) {
    return start == 0 ? 0 : Integer.SIZE;
  }

  @Override
  public void decided(long number, Ballot decision) {
    Standing standing = context.standing();
    Faults faults = endpoint.faults();
    dead = decision.dead();
    // Unlike a count of children, the number is the same on all survivors whatever has failed.
    freshId = Context.mix(Context.mix(context.id, BY_AGREEMENT), number);
    agreed = (int) (decision.flags() >>> half(standing.targetsStart));
    if (decision.revoked()) {
      faults.revocations.settle(context);
    }
    for (int rank = dead.nextSetBit(0); rank >= 0; rank = dead.nextSetBit(rank + 1)) {
      faults.bury(standing.everyone.get(rank).process());
    }
    if (purpose == Purpose.VALIDATE) {
      standing.excuse(dead, freshId);
    } else if (purpose == Purpose.AGREE && decision.firstUnacknowledged() >= 0) {
      fail(
          ErrorClass.PROC_FAILED,
          "a rank has died that not all have acknowledged; call ackFailed, and agree again",
          null);
    }
    context.unpin();
    complete();
  }

  int flags() {
    return agreed;
  }

  Members theDead() {
    return select(context.standing().everyone, 0, true);
  }

  Comm shrunk(CommHandle parent) {
    Standing standing = context.standing();
    Members local = select(context.members, standing.membersStart, false);
    Members remote =
        CommHandle.isInter(context) ? select(context.targets, standing.targetsStart, false) : local;
    if (remote.size() == 0) {
      throw context.error(ErrorClass.PROC_FAILED, call, "every rank of the other group has died");
    }
    return parent.child(parent.between(freshId, local, remote), null);
  }

  private Members select(Members side, int start, boolean wantDead) {
    List<EndpointId> selected = new ArrayList<>();
    for (int rank = 0; rank < side.size(); rank++) {
      if (dead.get(start + rank) == wantDead) {
        selected.add(side.get(rank));
      }
    }
    return new Members(selected);
  }
}
