package cohort.internal.collective;

import cohort.Buf;
import cohort.Datatype;
import cohort.MovingCollectives;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/** The part of {@link CollectiveCalls} that only moves data. */
public interface MovingCalls extends MovingCollectives {
  Context context();

  @Override
  default void bcast(@Nullable Buf buf, int root) {
    Call.blocking(context(), Collective.BCAST).recv(buf).root(root).perform();
  }

  @Override
  default Request ibcast(@Nullable Buf buf, int root) {
    return Call.nonblocking(context(), Collective.BCAST).recv(buf).root(root).start();
  }

  @Override
  default PersistentRequest bcastInit(@Nullable Buf buf, int root) {
    return Call.persistent(context(), Collective.BCAST).recv(buf).root(root).prepare();
  }

  @Override
  default void gather(@Nullable Buf send, @Nullable Buf recv, int root) {
    Call.blocking(context(), Collective.GATHER).send(send).recv(recv).root(root).perform();
  }

  @Override
  default Request igather(@Nullable Buf send, @Nullable Buf recv, int root) {
    return Call.nonblocking(context(), Collective.GATHER).send(send).recv(recv).root(root).start();
  }

  @Override
  default PersistentRequest gatherInit(@Nullable Buf send, @Nullable Buf recv, int root) {
    return Call.persistent(context(), Collective.GATHER).send(send).recv(recv).root(root).prepare();
  }

  @Override
  default void gatherv(@Nullable Buf send, @Nullable Parts recv, int root) {
    Call.blocking(context(), Collective.GATHERV).send(send).recvParts(recv).root(root).perform();
  }

  @Override
  default Request igatherv(@Nullable Buf send, @Nullable Parts recv, int root) {
    return Call.nonblocking(context(), Collective.GATHERV)
        .send(send)
        .recvParts(recv)
        .root(root)
        .start();
  }

  @Override
  default PersistentRequest gathervInit(@Nullable Buf send, @Nullable Parts recv, int root) {
    return Call.persistent(context(), Collective.GATHERV)
        .send(send)
        .recvParts(recv)
        .root(root)
        .prepare();
  }

  @Override
  default void scatter(@Nullable Buf send, @Nullable Buf recv, int root) {
    Call.blocking(context(), Collective.SCATTER).send(send).recv(recv).root(root).perform();
  }

  @Override
  default Request iscatter(@Nullable Buf send, @Nullable Buf recv, int root) {
    return Call.nonblocking(context(), Collective.SCATTER).send(send).recv(recv).root(root).start();
  }

  @Override
  default PersistentRequest scatterInit(@Nullable Buf send, @Nullable Buf recv, int root) {
    return Call.persistent(context(), Collective.SCATTER)
        .send(send)
        .recv(recv)
        .root(root)
        .prepare();
  }

  @Override
  default void scatterv(@Nullable Parts send, @Nullable Buf recv, int root) {
    Call.blocking(context(), Collective.SCATTERV).sendParts(send).recv(recv).root(root).perform();
  }

  @Override
  default Request iscatterv(@Nullable Parts send, @Nullable Buf recv, int root) {
    return Call.nonblocking(context(), Collective.SCATTERV)
        .sendParts(send)
        .recv(recv)
        .root(root)
        .start();
  }

  @Override
  default PersistentRequest scattervInit(@Nullable Parts send, @Nullable Buf recv, int root) {
    return Call.persistent(context(), Collective.SCATTERV)
        .sendParts(send)
        .recv(recv)
        .root(root)
        .prepare();
  }

  @Override
  default void allgather(Buf send, Buf recv) {
    Call.blocking(context(), Collective.ALLGATHER).send(send).recv(recv).perform();
  }

  @Override
  default Request iallgather(Buf send, Buf recv) {
    return Call.nonblocking(context(), Collective.ALLGATHER).send(send).recv(recv).start();
  }

  @Override
  default PersistentRequest allgatherInit(Buf send, Buf recv) {
    return Call.persistent(context(), Collective.ALLGATHER).send(send).recv(recv).prepare();
  }

  @Override
  default void allgatherv(Buf send, Parts recv) {
    Call.blocking(context(), Collective.ALLGATHERV).send(send).recvParts(recv).perform();
  }

  @Override
  default Request iallgatherv(Buf send, Parts recv) {
    return Call.nonblocking(context(), Collective.ALLGATHERV).send(send).recvParts(recv).start();
  }

  @Override
  default PersistentRequest allgathervInit(Buf send, Parts recv) {
    return Call.persistent(context(), Collective.ALLGATHERV).send(send).recvParts(recv).prepare();
  }

  @Override
  default void alltoall(Buf send, Buf recv) {
    Call.blocking(context(), Collective.ALLTOALL).send(send).recv(recv).perform();
  }

  @Override
  default Request ialltoall(Buf send, Buf recv) {
    return Call.nonblocking(context(), Collective.ALLTOALL).send(send).recv(recv).start();
  }

  @Override
  default PersistentRequest alltoallInit(Buf send, Buf recv) {
    return Call.persistent(context(), Collective.ALLTOALL).send(send).recv(recv).prepare();
  }

  @Override
  default void alltoallv(Parts send, Parts recv) {
    Call.blocking(context(), Collective.ALLTOALLV).sendParts(send).recvParts(recv).perform();
  }

  @Override
  default Request ialltoallv(Parts send, Parts recv) {
    return Call.nonblocking(context(), Collective.ALLTOALLV)
        .sendParts(send)
        .recvParts(recv)
        .start();
  }

  @Override
  default PersistentRequest alltoallvInit(Parts send, Parts recv) {
    return Call.persistent(context(), Collective.ALLTOALLV)
        .sendParts(send)
        .recvParts(recv)
        .prepare();
  }

  @Override
  default Parts gatherv(Buf send, int root) {
    return SelfSizing.gatherv(this, send, root);
  }

  @Override
  default Parts scatterv(@Nullable Parts send, Datatype type, int root) {
    return SelfSizing.scatterv(this, send, type, root);
  }

  @Override
  default Parts allgatherv(Buf send) {
    return SelfSizing.allgatherv(this, send);
  }

  @Override
  default Parts alltoallv(Parts send) {
    return SelfSizing.alltoallv(this, send);
  }
}
