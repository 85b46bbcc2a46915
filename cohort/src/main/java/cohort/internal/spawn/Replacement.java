package cohort.internal.spawn;

import cohort.Buf;
import cohort.Comm;
import cohort.Command;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.ProcessFailedException;
import cohort.internal.comm.Checks;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills the places of a communicator's dead with new processes. The survivors shrink, spawn, agree
 * that all have met the children, tell those their places, and agree with them. A death on the way
 * fails the next agreement on all; the children then give up, and the survivors start again.
 */
final class Replacement {
  private static final String CALL = "replaceFailed";

  /** With no more deaths among the survivors, it is the children that keep dying. */
  private static final int MOST_TRIES = 3;

  // The flags of the survivors' agreement.
  private static final int MET = 1;
  private static final int COMMAND_IS_SOUND = 2;

  private Replacement() {}

  static Comm repair(CommHandle comm, @Nullable Command command) {
    Command program = Checks.intra(comm.context(), CALL).present("the command", command);
    for (int tries = 1, living = -1; ; tries++) {
      try (Comm survivors = comm.shrink()) {
        int[] now = comm.group().translateRanks(survivors.group());
        int[] places =
            IntStream.range(0, now.length).filter(i -> now[i] == Comm.UNDEFINED).toArray();
        tries = survivors.size() == living ? tries : 1;
        living = survivors.size();
        return places.length == 0 ? survivors.dup() : fill(survivors, places, program);
      } catch (ProcessFailedException onAllSurvivors) {
        if (tries == MOST_TRIES) {
          throw comm.context()
              .error(
                  ErrorClass.SPAWN,
                  CALL,
                  "the new processes died " + MOST_TRIES + " times before they had joined",
                  onAllSurvivors);
        }
      }
    }
  }

  /** For the children. */
  static Comm join(CommHandle parents) {
    Context context = parents.context();
    context.checkUsable("joinAsReplacement");
    if (!parents.isInter()) {
      throw context.error(
          ErrorClass.COMM, "joinAsReplacement", "this is not the communicator from Session.parent");
    }
    try (parents) {
      int[] places = new int[context.members.size()];
      parents.bcast(Buf.of(places), 0);
      return unite(parents, context.targets, context.members, places);
    }
  }

  private static Comm fill(Comm survivors, int[] places, Command program) {
    Comm children = null;
    MpiException failure = null;
    try {
      children = survivors.spawn(program.times(places.length), 0).comm();
    } catch (MpiException e) {
      failure = e;
    }
    try (CommHandle both = (CommHandle) children) {
      int agreed =
          survivors.agree(
              failure == null
                  ? MET | COMMAND_IS_SOUND
                  : failure instanceof ProcessFailedException ? COMMAND_IS_SOUND : 0);
      if ((agreed & COMMAND_IS_SOUND) == 0) {
        throw new MpiException(
            ErrorClass.SPAWN,
            CALL + ": " + (failure == null ? "it failed on another rank" : failure.getMessage()),
            failure);
      } else if (both == null || (agreed & MET) == 0) {
        throw new ProcessFailedException(false, "a new process has died", failure);
      }
      int root = survivors.rank() == 0 ? Comm.ROOT : Comm.PROC_NULL;
      Failure.unlessGone(() -> both.bcast(Buf.of(places), root));
      return unite(both, both.context().members, both.context().targets, places);
    }
  }

  private static Comm unite(CommHandle both, Members survivors, Members children, int[] places) {
    boolean _ = both.agree(true);
    List<EndpointId> all = new ArrayList<>(survivors.asList());
    for (int child = 0; child < places.length; child++) {
      all.add(places[child], children.get(child));
    }
    return both.child(both.among(both.context().nextId(), new Members(all)), null);
  }
}
