package cohort.internal.collective;

import cohort.Buf;
import cohort.Datatype;
import cohort.NeighborCollectives;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.engine.Context;

/** Turns the neighbourhood collectives into operations on a context. */
public interface NeighborCalls extends NeighborCollectives {
  Context context();

  /** The same object each time. Throws, naming the call, if the communicator has no topology. */
  Neighbors neighbors(String call);

  @Override
  default void neighborAllgather(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("neighborAllgather");
    Call.blocking(context(), Collective.NEIGHBOR_ALLGATHER)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .perform();
  }

  @Override
  default Request ineighborAllgather(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("ineighborAllgather");
    return Call.nonblocking(context(), Collective.NEIGHBOR_ALLGATHER)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .start();
  }

  @Override
  default PersistentRequest neighborAllgatherInit(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("neighborAllgatherInit");
    return Call.persistent(context(), Collective.NEIGHBOR_ALLGATHER)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .prepare();
  }

  @Override
  default void neighborAllgatherv(Buf send, Parts recv) {
    Neighbors neighbors = neighbors("neighborAllgatherv");
    Call.blocking(context(), Collective.NEIGHBOR_ALLGATHERV)
        .send(send)
        .recvParts(recv)
        .among(neighbors)
        .perform();
  }

  @Override
  default Request ineighborAllgatherv(Buf send, Parts recv) {
    Neighbors neighbors = neighbors("ineighborAllgatherv");
    return Call.nonblocking(context(), Collective.NEIGHBOR_ALLGATHERV)
        .send(send)
        .recvParts(recv)
        .among(neighbors)
        .start();
  }

  @Override
  default PersistentRequest neighborAllgathervInit(Buf send, Parts recv) {
    Neighbors neighbors = neighbors("neighborAllgathervInit");
    return Call.persistent(context(), Collective.NEIGHBOR_ALLGATHERV)
        .send(send)
        .recvParts(recv)
        .among(neighbors)
        .prepare();
  }

  @Override
  default void neighborAlltoall(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("neighborAlltoall");
    Call.blocking(context(), Collective.NEIGHBOR_ALLTOALL)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .perform();
  }

  @Override
  default Request ineighborAlltoall(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("ineighborAlltoall");
    return Call.nonblocking(context(), Collective.NEIGHBOR_ALLTOALL)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .start();
  }

  @Override
  default PersistentRequest neighborAlltoallInit(Buf send, Buf recv) {
    Neighbors neighbors = neighbors("neighborAlltoallInit");
    return Call.persistent(context(), Collective.NEIGHBOR_ALLTOALL)
        .send(send)
        .recv(recv)
        .among(neighbors)
        .prepare();
  }

  @Override
  default void neighborAlltoallv(Parts send, Parts recv) {
    Neighbors neighbors = neighbors("neighborAlltoallv");
    Call.blocking(context(), Collective.NEIGHBOR_ALLTOALLV)
        .sendParts(send)
        .recvParts(recv)
        .among(neighbors)
        .perform();
  }

  @Override
  default Request ineighborAlltoallv(Parts send, Parts recv) {
    Neighbors neighbors = neighbors("ineighborAlltoallv");
    return Call.nonblocking(context(), Collective.NEIGHBOR_ALLTOALLV)
        .sendParts(send)
        .recvParts(recv)
        .among(neighbors)
        .start();
  }

  @Override
  default PersistentRequest neighborAlltoallvInit(Parts send, Parts recv) {
    Neighbors neighbors = neighbors("neighborAlltoallvInit");
    return Call.persistent(context(), Collective.NEIGHBOR_ALLTOALLV)
        .sendParts(send)
        .recvParts(recv)
        .among(neighbors)
        .prepare();
  }

  @Override
  default Parts neighborAllgatherv(Buf send) {
    return SelfSizing.neighborAllgatherv(this, send);
  }

  @Override
  default Parts neighborAlltoallv(Parts send, Datatype type) {
    return SelfSizing.neighborAlltoallv(this, send, type);
  }
}
