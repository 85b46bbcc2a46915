package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.Group;
import cohort.Intercomms;
import cohort.MpiException;
import cohort.internal.engine.Context;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The calls that make, ask about and merge intercommunicators. */
public interface IntercommCalls extends Intercomms, HandleCalls {
  @Override
  default boolean isInter() {
    context().checkUsable("isInter");
    return CommHandle.isInter(context());
  }

  @Override
  default int remoteSize() {
    return Checks.inter(context(), "remoteSize").context().targets.size();
  }

  @Override
  default Group remoteGroup() {
    return handle().groupOf(Checks.inter(context(), "remoteGroup").context().targets);
  }

  @Override
  default Comm createIntercomm(int leader, @Nullable Comm peer, int remoteLeader, int tag) {
    Checks checks = Checks.intra(context(), "createIntercomm");
    checks.rank("the leader", leader, context().members.size());
    return Bridge.build(
        handle(),
        context(),
        checks.call(),
        leader,
        offer -> tradeThrough(peer, remoteLeader, tag, offer));
  }

  private byte[] tradeThrough(@Nullable Comm peer, int remoteLeader, int tag, byte[] offer) {
    if (!(peer instanceof CommHandle through) || through.context().isFreed()) {
      throw new MpiException(
          ErrorClass.COMM, "the leader's peer communicator is null or has been freed");
    }
    if (tag < 0) {
      throw new MpiException(
          ErrorClass.TAG, "the leader's tag is " + tag + ", but must be 0 or more");
    }
    Context context = through.context();
    Bridge.checkRemoteLeader(context().members, context.targets, remoteLeader);
    return Bridge.trade(
        context.aside(ContextIds.of(context.id, "leaders")), remoteLeader, tag, offer);
  }

  @Override
  default Comm merge(boolean high) {
    Context context = context();
    Checks checks = Checks.inter(context, "merge");
    Census census = new Census(handle(), checks.call(), high ? 1 : 0, 0);
    long[] local =
        choices(IntStream.range(0, context.members.size()).mapToLong(census::localColor));
    long[] remote =
        choices(IntStream.range(0, context.targets.size()).mapToLong(census::remoteColor));
    if (local.length > 1 || remote.length > 1) {
      throw checks.error(
          ErrorClass.NOT_SAME, "the ranks of one side pass different values for high");
    }
    boolean first = Arrays.equals(local, remote) ? Census.comesFirst(context) : !high;
    return handle().child(Census.bothSides(handle(), first), null);
  }

  private static long[] choices(LongStream colors) {
    return colors.filter(color -> color != Census.NONE).distinct().toArray();
  }
}
