package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.FaultTolerance;
import cohort.Group;
import cohort.Pending;
import cohort.internal.comm.Vote.Purpose;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.engine.Operation;
import cohort.internal.engine.PendingValue;
import cohort.internal.engine.Standing;
import cohort.internal.engine.Watch;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The calls of fault tolerance. */
public interface RecoveryCalls extends FaultTolerance, HandleCalls {
  /** Starts a barrier among the survivors, which no death and no revocation makes fail. */
  static Operation meetSurvivors(Context context) {
    return new Vote(context, "close", Purpose.SHRINK, 0).launch();
  }

  @Override
  default void revoke() {
    context().checkUsable("revoke");
    context().revoke();
  }

  @Override
  default boolean isRevoked() {
    return ask("isRevoked", Standing::isRevoked);
  }

  @Override
  default Group failedGroup() {
    return handle().groupOf(ask("failedGroup", RecoveryCalls::failed));
  }

  @Override
  default int ackFailed(int count) {
    if (count < 0) {
      throw Checks.usable(context(), "ackFailed")
          .error(ErrorClass.ARG, "the count is %d, but must be 0 or more", count);
    }
    return ask("ackFailed", standing -> standing.acknowledge(count));
  }

  @Override
  default Pending<Integer> iagree(int flags) {
    Vote vote = start("agree", Purpose.AGREE, flags);
    return new PendingValue<>(vote, vote::flags);
  }

  @Override
  default Pending<Comm> ishrink() {
    Vote vote = start("shrink", Purpose.SHRINK, 0);
    return new PendingValue<>(vote, () -> vote.shrunk(handle()));
  }

  @Override
  default Pending<Group> ivalidateAll() {

    Vote vote = start("validateAll", Purpose.VALIDATE, 0);
    return new PendingValue<>(vote, () -> handle().groupOf(vote.theDead()));
  }

  private Vote start(String call, Purpose purpose, int flags) {
    context().checkUsable(call);
    Vote vote = new Vote(context(), call, purpose, flags);
    vote.launch();
    return vote;
  }

  /** Makes progress first, since the caller may be in a loop until the answer changes. */
  private <T> T ask(String call, Function<Standing, T> question) {
    Context context = context();
    context.checkUsable(call);
    Watch.step(context.endpoint);
    context.endpoint.lock();
    try {
      return question.apply(context.standing());
    } finally {
      context.endpoint.unlock();
    }
  }

  private static Members failed(Standing standing) {
    List<EndpointId> failed = new ArrayList<>();
    for (int rank : standing.inOrderOfDeath()) {
      failed.add(standing.everyone.get(rank));
    }
    return new Members(failed);
  }
}
