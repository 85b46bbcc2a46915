package cohort.internal.collective;

import cohort.Buf;
import cohort.Parts;
import cohort.internal.engine.Context;

/** Blocking collectives that serve another call, and whose errors name that call. */
public record OnBehalf(Context context, String call) {
  public void bcast(Buf buf, int root) {
    Call.blocking(context, Collective.BCAST, call).recv(buf).root(root).perform();
  }

  public void allgather(Buf send, Buf recv) {
    Call.blocking(context, Collective.ALLGATHER, call).send(send).recv(recv).perform();
  }

  public void allgatherv(Buf send, Parts recv) {
    Call.blocking(context, Collective.ALLGATHERV, call).send(send).recvParts(recv).perform();
  }
}
