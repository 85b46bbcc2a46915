package cohort.internal.comm;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Parts;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes a communicator in which each of the parent's ranks has any number of endpoints. */
final class NewEndpoints {
  private NewEndpoints() {}

  /** Collective. */
  static List<Comm> create(CommHandle parent, int count) {
    Checks checks = Checks.usable(parent.context(), "createEndpoints");
    if (count < 0) {
      throw checks.error(ErrorClass.ARG, "the count is %d, but must be 0 or more", count);
    }
    List<Endpoint> own = new ArrayList<>();
    if (count > 0) {
      own.add(parent.context().endpoint);
      try {
        own.addAll(own.getFirst().engine.addEndpoints(count - 1));
      } catch (MpiException tooMany) {
        throw checks.error(tooMany.errorClass(), String.valueOf(tooMany.getMessage()));
      }
    }
    try {
      return join(parent, own);
    } finally {
      own.stream().skip(1).forEach(Endpoint::letGo);
    }
  }

  private static List<Comm> join(CommHandle parent, List<Endpoint> own) {
    Context context = parent.context();
    Members local;
    Members remote;
    if (CommHandle.isInter(context)) {
      boolean first = Census.comesFirst(context);
      Context both = Census.bothSides(parent, first);
      try (var _ = new RevocationRelay(context, both)) {
        Roll roll = Roll.call(both, own);
        local = roll.membersOf(context.members, first ? 0 : context.targets.size());
        remote = roll.membersOf(context.targets, first ? context.members.size() : 0);
      } finally {
        both.free();
      }
    } else {
      local = Roll.call(context, own).membersOf(context.members, 0);
      remote = local;
    }
    long id = context.nextId();
    if (own.isEmpty() || remote.size() == 0) {
      return List.of();
    }
    CommHandle first = parent.child(parent.between(id, local, remote), null);
    List<Comm> handles = new ArrayList<>(List.of(first));
    for (int i = 1; i < own.size(); i++) {
      Context added = new Context(own.get(i), id, first.rank() + i, local, remote);
      CommHandle handle = parent.session().welcome(added);
      handle.setErrorHandler(parent.errorHandler());
      handles.add(handle);
    }
    return List.copyOf(handles);
  }

  /** How many endpoints each rank brings, and the indices of all those endpoints, in rank order. */
  private static final class Roll {
    private final int[] counts;
    private final int[] indices;

    private Roll(int[] counts) {
      this.counts = counts;
      indices = new int[before(counts.length)];
    }

    static Roll call(Context all, List<Endpoint> own) {
      OnBehalf everyone = new OnBehalf(all, "createEndpoints");
      int[] counts = new int[all.members.size()];
      everyone.allgather(Buf.of(new int[] {own.size()}), Buf.of(counts));
      Roll roll = new Roll(counts);
      int[] mine = own.stream().mapToInt(endpoint -> endpoint.id.index()).toArray();
      everyone.allgatherv(Buf.of(mine), Parts.of(Buf.of(roll.indices), counts));
      return roll;
    }

    /** The endpoints that a group brings, whose first rank has the given place in the roll. */
    Members membersOf(Members callers, int place) {
      List<EndpointId> members = new ArrayList<>();
      int next = before(place);
      for (int rank = 0; rank < callers.size(); rank++) {
        for (int i = 0; i < counts[place + rank]; i++) {
          members.add(new EndpointId(callers.get(rank).process(), indices[next++]));
        }
      }
      return new Members(members);
    }

    private int before(int place) {
      return Arrays.stream(counts, 0, place).reduce(0, Math::addExact);
    }
  }
}
