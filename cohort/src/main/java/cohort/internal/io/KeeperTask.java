package cohort.internal.io;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.engine.Standing;
import cohort.internal.engine.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Answers every rank's {@link Keeper} until all have left. It runs as part of the endpoint's
 * progress, so it answers while its own rank computes, and after that has closed the file.
 */
final class KeeperTask extends Task {
  private static final class Claim {
    final int rank;
    final int tag;
    final long start;
    final long end;
    final boolean exclusive;

    /** 0 until the claim is granted. */
    long ticket;

    Claim(int rank, int tag, long start, long end, boolean exclusive) {
      this.rank = rank;
      this.tag = tag;
      this.start = start;
      this.end = end;
      this.exclusive = exclusive;
    }

    boolean conflictsWith(Claim other) {
      return (exclusive || other.exclusive) && start < other.end && other.start < end;
    }
  }

  private final long[] question = new long[Keeper.QUESTION_LONGS];
  private final Receive receive;

  /** Granted and waiting, in order of arrival. */
  private final List<Claim> claims = new ArrayList<>();

  private long pointer;
  private long tickets;
  private final BitSet present = new BitSet();
  private boolean listening;

  KeeperTask(Context context, long pointer) {
    super(context, "file keeper");
    this.pointer = pointer;
    receive = new Receive(context, call);
    receive.data.set(Buf.of(question));
  }

  @Override
  protected void rewind() {
    present.set(0, context.members.size());
  }

  @Override
  protected boolean advance() {
    if (present.isEmpty()) {
      return true;
    }
    Failure failure = receive.failure();
    if (failure != null
        && failure.errorClass() == ErrorClass.PROC_FAILED
        && !context.standing().isRevoked()) {
      dismissTheDead();
    } else if (failure != null) {
      return true;
    } else if (listening && present.get(receive.currentStatus().source())) {
      serve(receive.currentStatus().source(), (int) question[1], question[2], question[3]);
    }
    listening = !present.isEmpty();
    if (listening) {
      receive.expect(context.id, Comm.ANY_SOURCE, Ranks.KEEPER_TAG);
      run(receive);
    } else {
      joinStragglers();
    }
    return false;
  }

  private void serve(int rank, int tag, long first, long second) {
    int verb = (int) question[0];
    switch (verb) {
      case Keeper.ADD, Keeper.SET -> {
        answer(rank, tag, pointer);
        pointer = verb == Keeper.ADD ? pointer + first : first;
      }
      case Keeper.LOCK_SHARED, Keeper.LOCK_EXCLUSIVE ->
          claims.add(new Claim(rank, tag, first, second, verb == Keeper.LOCK_EXCLUSIVE));
      case Keeper.UNLOCK -> claims.removeIf(claim -> claim.ticket == first);
      default -> {
        dismiss(rank);
        answer(rank, tag, present.cardinality());
      }
    }
    grant();
  }

  private void dismissTheDead() {
    Standing standing = context.standing();
    standing.acknowledge(Integer.MAX_VALUE);
    standing.inOrderOfDeath().forEach(this::dismiss);
    grant();
  }

  private void dismiss(int rank) {
    claims.removeIf(claim -> claim.rank == rank);
    present.clear(rank);
  }

  /** A claim yields to every earlier one, granted or not, so readers cannot starve a writer. */
  private void grant() {
    for (int i = 0; i < claims.size(); i++) {
      Claim claim = claims.get(i);
      if (claim.ticket == 0 && claims.subList(0, i).stream().noneMatch(claim::conflictsWith)) {
        claim.ticket = ++tickets;
        answer(claim.rank, claim.tag, claim.ticket);
      }
    }
  }

  private void answer(int rank, int tag, long value) {
    if (tag != Keeper.NO_ANSWER) {
      Send send = new Send(context, call);
      send.data.set(Buf.of(new long[] {value}));
      send.address(context.id, rank, tag, false);
      runBehind(send);
    }
  }
}
