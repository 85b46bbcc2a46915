package cohort.internal.comm;

import cohort.Comm;
import cohort.CommConstructors;
import cohort.ErrorClass;
import cohort.Group;
import cohort.Info;
import cohort.Pending;
import cohort.SplitType;
import cohort.internal.engine.Context;
import cohort.internal.engine.Finished;
import cohort.internal.engine.Members;
import cohort.internal.engine.PendingValue;
import java.util.List;
import java.util.Optional;

/**
 * The constructors. Each checks its arguments before it takes an id, so a refusal leaves no trace.
 */
public interface ConstructorCalls extends CommConstructors, HandleCalls {
  @Override
  default Comm dup() {
    context().checkUsable("dup");
    return handle().duplicate(Info.EMPTY);
  }

  @Override
  default Comm dup(Info hints) {
    return handle().duplicate(Hints.known(Checks.usable(context(), "dup"), hints));
  }

  @Override
  default Pending<Comm> idup(Info hints) {
    Comm copy = handle().duplicate(Hints.known(Checks.usable(context(), "idup"), hints));
    return new PendingValue<>(new Finished(context(), "idup"), () -> copy);
  }

  @Override
  default Comm split(int color, int key) {
    Checks checks = Checks.usable(context(), "split");
    if (color == Comm.UNDEFINED) {
      throw checks.error(
          ErrorClass.ARG, "the colour UNDEFINED gives no communicator; use splitOptional");
    }
    return splitOptional(color, key)
        .orElseThrow(
            () ->
                checks.error(
                    ErrorClass.ARG, "no remote rank has the colour %d; use splitOptional", color));
  }

  @Override
  default Optional<Comm> splitOptional(int color, int key) {
    Checks checks = Checks.usable(context(), "split");
    if (color < 0 && color != Comm.UNDEFINED) {
      throw checks.error(ErrorClass.ARG, "the colour is %d, but must be 0 or more", color);
    }
    return new Census(handle(), checks.call(), color < 0 ? Census.NONE : color, key)
        .part(Info.EMPTY);
  }

  @Override
  default Comm splitType(SplitType type, int key) {
    Checks checks = Checks.usable(context(), "splitType");
    String remedy = "%s may give no communicator; use splitType(type, key, hints)";
    if (checks.present("the type", type) != SplitType.SHARED && type != SplitType.ADDRESS_SPACE) {
      throw checks.error(ErrorClass.ARG, remedy, type);
    }
    return splitType(type, key, Info.EMPTY)
        .orElseThrow(
            () -> checks.error(ErrorClass.ARG, remedy, "on an intercommunicator, " + type));
  }

  @Override
  default Optional<Comm> splitType(SplitType type, int key, Info hints) {
    return SplitByType.split(handle(), type, key, hints);
  }

  @Override
  default Optional<Comm> create(Group group) {
    Context context = context();
    Members members = Checks.usable(context, "create").subset(group);
    int rank = members.rankOf(context.endpoint.id);
    if (CommHandle.isInter(context)) {
      return new Census(handle(), "create", rank < 0 ? Census.NONE : 0, rank).part(Info.EMPTY);
    }
    long id = ContextIds.of(context.nextId(), members);
    return rank < 0
        ? Optional.empty()
        : Optional.of(handle().child(handle().among(id, members), null));
  }

  @Override
  default List<Comm> createEndpoints(int count) {
    return NewEndpoints.create(handle(), count);
  }

  @Override
  default Optional<Comm> createGroup(Group group, int tag) {
    Context context = context();
    Checks checks = Checks.intra(context, "createGroup");
    Members members = checks.subset(group);
    checks.tag(tag);
    if (members.rankOf(context.endpoint.id) < 0) {
      return Optional.empty();
    }
    long place = ContextIds.of(context.id, "createGroup " + tag);
    return Optional.of(Meeting.create(handle(), checks.call(), place, members));
  }
}
