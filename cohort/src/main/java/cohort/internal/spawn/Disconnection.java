package cohort.internal.spawn;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Request;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code MPI_Comm_disconnect}. A rank waits for the end of the bond between the communicator's
 * ranks, unless it or another of them stays in that bond, and says so. Those that only free the
 * communicator, or exit, say nothing, and the bond still ends.
 */
final class Disconnection {
  private Disconnection() {}

  static void run(CommHandle comm) {
    Context context = comm.context();
    context.checkUsable("disconnect");
    Context all = comm.among(context.nextId(), bothSides(context));
    Claim claim = context.takeClaim();
    try {
      comm.free();
    } finally {
      if (claim instanceof Bonds.Hold hold) {
        leave(all, hold);
      } else {
        CollectiveCalls.on(all).barrier();
      }
      all.free();
    }
  }

  private static void leave(Context all, Bonds.Hold hold) {
    PointToPointCalls comm = () -> all;
    Buf nothing = Buf.of(new byte[0]);
    Bond bond = hold.soleAmong(all.members);
    if (bond == null) {
      for (int rank = 0; rank < all.members.size(); rank++) {
        comm.send(nothing, rank, 0);
      }
      hold.release();
      return;
    }
    Request someoneStays = comm.irecv(nothing, Comm.ANY_SOURCE, 0);
    var _ = bond.parted.whenComplete((_, _) -> someoneStays.cancel());
    hold.release();
    if (someoneStays.await().cancelled() && bond.parted.isCompletedExceptionally()) {
      Throwable cause = bond.parted.exceptionNow();
      throw all.error(ErrorClass.PROC_ABORTED, "disconnect", cause.toString(), cause);
    }
  }

  private static Members bothSides(Context context) {
    int order = context.members.get(0).compareTo(context.targets.get(0));
    if (order == 0) {
      return context.members;
    }
    List<EndpointId> all = new ArrayList<>(context.members.asList());
    all.addAll(order < 0 ? all.size() : 0, context.targets.asList());
    return new Members(all);
  }
}
