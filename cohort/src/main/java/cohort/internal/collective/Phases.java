package cohort.internal.collective;

import cohort.Buf;
import cohort.MpiException;
import cohort.Op;
import cohort.Parts;
import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Collectives as the parts of an upper layer's task. The task takes one place in the communicator's
 * order of collectives when the user calls it. It may then run any number of these operations, one
 * after another. They come unstarted, and can be made with or without the endpoint's lock.
 */
public final class Phases {
  private final Context context;
  private final String call;
  private final int tag;

  private Phases(Context context, String call, int tag) {
    this.context = context;
    this.call = call;
    this.tag = tag;
  }

  /** Takes the next place in the order. The caller does not hold the endpoint's lock. */
  public static Phases reserve(Context context, String call) {
    try {
      context.endpoint.lock();
      try {
        Checks.checkTurn(context);
        return new Phases(context, call, Tags.next(context));
      } finally {
        context.endpoint.unlock();
      }
    } catch (MpiException refusal) {
      throw context.error(refusal.errorClass(), call, String.valueOf(refusal.getMessage()));
    }
  }

  public Operation barrier() {
    return ready(of(Collective.BARRIER));
  }

  public Operation bcast(Buf buf, int root) {
    return ready(of(Collective.BCAST).recv(buf).root(root));
  }

  public Operation gather(@Nullable Buf send, @Nullable Buf recv, int root) {
    return ready(of(Collective.GATHER).send(send).recv(recv).root(root));
  }

  public Operation gatherv(@Nullable Buf send, @Nullable Parts recv, int root) {
    return ready(of(Collective.GATHERV).send(send).recvParts(recv).root(root));
  }

  public Operation scatter(@Nullable Buf send, @Nullable Buf recv, int root) {
    return ready(of(Collective.SCATTER).send(send).recv(recv).root(root));
  }

  public Operation scatterv(@Nullable Parts send, @Nullable Buf recv, int root) {
    return ready(of(Collective.SCATTERV).sendParts(send).recv(recv).root(root));
  }

  public Operation allgather(Buf send, Buf recv) {
    return ready(of(Collective.ALLGATHER).send(send).recv(recv));
  }

  public Operation allgatherv(Buf send, Parts recv) {
    return ready(of(Collective.ALLGATHERV).send(send).recvParts(recv));
  }

  public Operation alltoall(Buf send, Buf recv) {
    return ready(of(Collective.ALLTOALL).send(send).recv(recv));
  }

  public Operation alltoallv(Parts send, Parts recv) {
    return ready(of(Collective.ALLTOALLV).sendParts(send).recvParts(recv));
  }

  public Operation allreduce(Buf send, Buf recv, Op op) {
    return ready(of(Collective.ALLREDUCE).send(send).recv(recv).op(op));
  }

  private Call of(Collective collective) {
    return Call.fresh(context, collective, call);
  }

  private Operation ready(Call arguments) {
    Checks.check(arguments);
    arguments.run.tag = tag;
    return arguments.run;
  }
}
