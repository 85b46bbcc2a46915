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
import cohort.internal.job.Recruitment;
import cohort.internal.job.Tether;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One try at filling the places of a communicator's dead with new processes. The survivors shrink,
 * have the launcher start those, agree that all have met them, tell them their places, and agree
 * with them. A death on the way fails the next agreement on all; the launcher then ends the new
 * processes, and the survivors start again.
 */
final class Replacement {
  private static final String CALL = "replaceFailed";

  /** With no more deaths among the survivors, it is the new processes that keep dying. */
  private static final int MOST_TRIES = 3;

  // The flags of the survivors' agreement.
  private static final int MET = 1;
  private static final int WORTH_ANOTHER_TRY = 2;

  private final CommHandle survivors;
  private final int[] places;
  private final Command command;

  /** On the lowest survivor. */
  private @Nullable Recruitment recruitment;

  private Replacement(CommHandle survivors, int[] places, Command command) {
    this.survivors = survivors;
    this.places = places;
    this.command = command;
  }

  static Comm repair(CommHandle comm, @Nullable Command command) {
    Command program = Checks.intra(comm.context(), CALL).present("the command", command);
    for (int tries = 1, living = -1; ; tries++) {
      try (CommHandle survivors = (CommHandle) comm.shrink()) {
        int[] now = comm.group().translateRanks(survivors.group());
        int[] places =
            IntStream.range(0, now.length).filter(i -> now[i] == Comm.UNDEFINED).toArray();
        tries = survivors.size() == living ? tries : 1;
        living = survivors.size();
        return places.length == 0
            ? survivors.dup()
            : new Replacement(survivors, places, program).run();
      } catch (ProcessFailedException onAllSurvivors) {
        if (tries == MOST_TRIES) {
          throw comm.context()
              .error(
                  ErrorClass.SPAWN,
                  CALL,
                  "the new processes ended %d times before they had joined: %s"
                      .formatted(MOST_TRIES, onAllSurvivors.getMessage()),
                  onAllSurvivors);
        }
      }
    }
  }

  /** For the new processes. */
  static Comm join(CommHandle parents) {
    Context context = parents.context();
    context.checkUsable("joinAsReplacement");
    if (!parents.isInter() || dynamicsOf(parents).job.givenId().isEmpty()) {
      throw context.error(
          ErrorClass.COMM,
          "joinAsReplacement",
          "this is not the Session.parent of a process that replaceFailed has started");
    }
    try (parents) {
      int[] places = new int[context.members.size()];
      // A rank that has met a death makes the agreement fail, and the others wait for its vote.
      Failure.unlessGone(() -> parents.bcast(Buf.of(places), 0));
      Comm whole = unite(parents, context.targets, context.members, places);
      dynamicsOf(parents).job.enlist();
      return whole;
    }
  }

  private static Dynamics dynamicsOf(CommHandle comm) {
    return ((Dynamics.Owner) comm.session()).dynamics();
  }

  private Comm run() {
    try (CommHandle both = meet()) {
      int root = survivors.rank() == 0 ? Comm.ROOT : Comm.PROC_NULL;
      Failure.unlessGone(() -> both.bcast(Buf.of(places), root));
      Comm whole = unite(both, both.context().members, both.context().targets, places);
      if (recruitment != null) {
        recruitment.enlist();
      }
      return whole;
    } finally {
      if (recruitment != null) {
        recruitment.dismiss();
      }
    }
  }

  /** Returns the intercommunicator to the new processes, or throws, on all survivors alike. */
  private CommHandle meet() {
    Comm met = null;
    MpiException failure = null;
    try {
      met = new Venture(survivors, CALL, 0).run(venture -> venture.bridge(this::recruit));
    } catch (MpiException e) {
      failure = e;
    }
    boolean byDeath =
        failure instanceof ProcessFailedException
            || (failure != null && failure.errorClass() == ErrorClass.SPAWN);
    try {
      int agreed =
          survivors.agree(met != null ? MET | WORTH_ANOTHER_TRY : byDeath ? WORTH_ANOTHER_TRY : 0);
      String why =
          failure == null ? CALL + " failed on another rank" : String.valueOf(failure.getMessage());
      if ((agreed & WORTH_ANOTHER_TRY) == 0) {
        throw failure == null || byDeath
            ? new MpiException(ErrorClass.SPAWN, why, failure)
            : failure;
      } else if (met == null || (agreed & MET) == 0) {
        throw new ProcessFailedException(false, why, failure);
      }
      return (CommHandle) met;
    } catch (MpiException e) {
      if (met != null) {
        met.free();
      }
      throw e;
    }
  }

  private Tether recruit() {
    Dynamics dynamics = dynamicsOf(survivors);
    for (EndpointId survivor : survivors.context().members.asList()) {
      if (!dynamics.isKin(survivor.process())) {
        throw new MpiException(
            ErrorClass.UNSUPPORTED_OPERATION,
            "the survivors are of several jobs, but must all have been started by one mpirun");
      }
    }
    recruitment = dynamics.nursery.recruit(command.times(places.length));
    return recruitment.tether;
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
