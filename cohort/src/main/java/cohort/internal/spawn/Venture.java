package cohort.internal.spawn;

import cohort.Buf;
import cohort.Children;
import cohort.Collectives;
import cohort.Comm;
import cohort.Command;
import cohort.Info;
import cohort.MpiException;
import cohort.Pending;
import cohort.ProcessFailedException;
import cohort.Spawned;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.Checks;
import cohort.internal.comm.CommHandle;
import cohort.internal.comm.ContextIds;
import cohort.internal.comm.RevocationRelay;
import cohort.internal.engine.Context;
import cohort.internal.job.Tether;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One collective call that reaches another job, on a context of its own. */
final class Venture {
  private final CommHandle comm;
  private final Dynamics dynamics;
  private final String call;
  private final int root;
  private final Context side;

  Venture(CommHandle comm, String call, int root) {
    Context context = comm.context();
    Checks.intra(context, call).rank("the root", root, context.members.size());
    this.comm = comm;
    this.call = call;
    this.root = root;
    dynamics = ((Dynamics.Owner) comm.session()).dynamics();
    side = context.withId(context.nextId());
  }

  <T> T run(Function<Venture, T> work) {
    try {
      RevocationRelay.awaitAll(comm.context(), side, call);
      return work.apply(this);
    } catch (ProcessFailedException e) {
      distress(side).revoke();
      throw e;
    } finally {
      side.free();
    }
  }

  /**
   * A context that a rank revokes if a death has made the call fail there. It may have succeeded on
   * others, which must not wait for that rank when they part.
   */
  static Context distress(Context side) {
    long id = ContextIds.of(side.id, "distress");
    return new Context(side.endpoint, id, side.rank, side.members, side.members);
  }

  <T> Pending<T> start(Function<Venture, T> work) {
    side.setErrorHandler(null);
    return Errand.start(comm.context(), call, () -> run(work));
  }

  Comm accept(@Nullable String port, Info hints) {
    return bridge(() -> dynamics.ports.accept(port, Deadline.of(hints)));
  }

  Comm connect(@Nullable String port, Info hints) {
    return bridge(() -> dynamics.ports.connect(port, Deadline.of(hints)));
  }

  Comm join(Socket socket) {
    return bridge(() -> dynamics.ports.join(socket));
  }

  Comm attach(@Nullable Children children) {
    return attach(() -> Launches.of(children));
  }

  Spawned spawn(@Nullable List<Command> commands) {
    List<Launches> launched = new ArrayList<>();
    Comm children =
        attach(
            () -> {
              launched.add(dynamics.nursery.launchAll(commands));
              return launched.getFirst();
            });
    List<Integer> known = launched.isEmpty() ? List.of() : launched.getFirst().errorCodes();
    Collectives parents = CollectiveCalls.on(side);
    int[] codes = new int[parents.bcast(known.size(), root)];
    for (int i = 0; i < known.size(); i++) {
      codes[i] = known.get(i);
    }
    parents.bcast(Buf.of(codes), root);
    return new Spawned(
        children,
        Arrays.stream(codes).boxed().toList(),
        launched.isEmpty() ? Optional.empty() : Optional.of(launched.getFirst()));
  }

  private Comm attach(Supplier<Launches> children) {
    List<Launches> attached = new ArrayList<>();
    try {
      return bridge(
          () -> {
            Launches launches = children.get();
            Tether tether = launches.attach();
            attached.add(launches);
            return tether;
          });
    } catch (MpiException e) {
      attached.forEach(Launches::killAndWait);
      throw e;
    }
  }

  Comm bridge(Supplier<Tether> opener) {
    int own = side.rank == root ? 1 : 0;
    dynamics.courtships.addAndGet(own);
    try {
      return Approach.to(opener).bridge(comm, side, call, root);
    } finally {
      dynamics.courtships.addAndGet(-own);
    }
  }
}
