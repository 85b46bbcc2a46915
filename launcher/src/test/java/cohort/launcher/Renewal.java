package cohort.launcher;

import cohort.Comm;
import cohort.Command;
import cohort.Mpi;
import cohort.Op;
import cohort.ProcessFailedException;
import cohort.RevokedException;
import java.util.Random;

/**
 * Kills ranks at random moments, also during repairs, and replaces them. The last rank is spared.
 * The arguments are a seed and the number of rounds.
 */
final class Renewal {
  /** About as long as a repair takes. */
  private static final int REPAIR_MILLIS = 600;

  private Renewal() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Comm comm = world.session().parent().map(Comm::joinAsReplacement).orElse(world);
          int rounds = Integer.parseInt(args[1]);
          int round = 0;
          boolean doomed = false;
          while (true) {
            try {
              round = comm.allreduce(round, Op.MAX);
              if (comm.allreduce(1, Op.SUM) != comm.size()) {
                comm.abort(99, "a wrong sum");
              }
              if (round < rounds) {
                doomed |= drawLots(comm, new Random(Long.parseLong(args[0]) * 1009 + round++));
              }
              while (comm.allreduce(doomed ? 1 : 0, Op.MAX) == 1) {
                comm.barrier();
              }
            } catch (ProcessFailedException | RevokedException e) {
              comm.revoke();
            }
            try (Comm old = comm) {
              if (isOver(old, round == rounds && !doomed)) {
                System.out.println("size: " + old.size());
                return;
              }
              comm = old.replaceFailed(Command.of(Renewal.class, args));
            }
          }
        });
  }

  /** One rank is to die soon, and one perhaps while the first is being replaced. */
  private static boolean drawLots(Comm comm, Random shared) {
    boolean soon = comm.rank() == shared.nextInt(comm.size() - 1);
    boolean later = comm.rank() == shared.nextInt(comm.size() - 1);
    if (soon || later) {
      Mortals.dieWithin(soon ? 20 : REPAIR_MILLIS);
    }
    return soon || later;
  }

  private static boolean isOver(Comm comm, boolean here) {
    try {
      return comm.agree(here);
    } catch (ProcessFailedException onAll) {
      return false;
    }
  }
}
