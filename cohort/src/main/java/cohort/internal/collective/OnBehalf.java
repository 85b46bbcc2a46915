package cohort.internal.collective;

import cohort.Buf;
import cohort.Parts;
import cohort.internal.engine.Context;

/** Blocking collectives that serve another call, and whose errors name that call. */
public record OnBehalf(Context context, String call) {
  public void bcast(Buf buf, int root) {
    Call.fresh(context, Collective.BCAST, call).recv(buf).root(root).startAndFinish();
  }

  public void allgather(Buf send, Buf recv) {
    Call.fresh(context, Collective.ALLGATHER, call).send(send).recv(recv).startAndFinish();
  }

  public void allgatherv(Buf send, Parts recv) {
    Call.fresh(context, Collective.ALLGATHERV, call).send(send).recvParts(recv).startAndFinish();
  }
}
