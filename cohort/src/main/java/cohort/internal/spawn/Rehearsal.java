package cohort.internal.spawn;

import cohort.Buf;
import cohort.Comm;
import cohort.Command;
import cohort.Mpi;
import cohort.internal.job.launch.Keeper;
import cohort.internal.job.launch.Order;
import java.io.IOException;

/** For the training run: does what parents, keepers and children start with. */
public final class Rehearsal {
  private Rehearsal() {}

  /** As a child. With an argument, it is no MPI program. */
  public static void main(String[] args) {
    if (args.length == 0) {
      Mpi.run(world -> converse(world.session().parent().orElseThrow()));
    }
  }

  /** The world has one rank. */
  public static void run(Comm world) throws IOException, InterruptedException {
    converse(world.spawn(Command.of(Rehearsal.class), 0).comm());
    Keeper.rehearse(
        new Order(Plans.of(Command.of(Rehearsal.class, "idle"), ClassPaths.library(), 1, 1), 1));
  }

  private static void converse(Comm other) {
    other.sendrecv(Buf.of(new int[1]), 0, 0, Buf.of(new int[1]), 0, 0);
    other.disconnect();
  }
}
