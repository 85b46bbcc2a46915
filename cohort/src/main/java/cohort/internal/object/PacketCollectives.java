package cohort.internal.object;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.Parts;
import cohort.internal.engine.Context;
import java.util.Arrays;
import java.util.List;

/**
 * Moves packets with the ordinary collectives: first the labels, and then the arrays, each straight
 * into one of its own. Where a rank has nothing to give or to get, its list is empty.
 */
record PacketCollectives(Collectives comm, Context context) {
  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  boolean isInter() {
    return context.targets != context.members;
  }

  boolean isRoot(int root) {
    return root == (isInter() ? Comm.ROOT : context.rank);
  }

  /** Whether this rank is among those that the root gathers from or scatters to. */
  static boolean facesRoot(int root) {
    return root >= 0;
  }

  int peers() {
    return context.targets.size();
  }

  Packet bcast(Packet sent, int root) {
    long label = comm.bcast(sent.label(), root);
    Packet packet = facesRoot(root) && !isRoot(root) ? Packet.allocate(label) : sent;
    // The idle ranks of an intercommunicator do not learn the label, so there the call is always
    // made.
    if (isInter() || packet.buf().count() > 0) {
      comm.bcast(packet.buf(), root);
    }
    return packet;
  }

  List<Packet> gather(Packet sent, int root) {
    long[] labels = nulls(isRoot(root) ? peers() : 0);
    comm.gather(labels(List.of(sent)), Buf.of(labels), root);
    List<Packet> packets = allocate(labels);
    comm.gatherv(sent.buf(), parts(packets), root);
    return packets;
  }

  Packet scatter(List<Packet> sent, int root) {
    long[] label = {Packet.NULL.label()};
    comm.scatter(labels(sent), Buf.of(label), root);
    Packet packet = Packet.allocate(label[0]);
    comm.scatterv(parts(sent), packet.buf(), root);
    return packet;
  }

  List<Packet> allgather(Packet sent) {
    long[] labels = nulls(peers());
    comm.allgather(labels(List.of(sent)), Buf.of(labels));
    List<Packet> packets = allocate(labels);
    comm.allgatherv(sent.buf(), parts(packets));
    return packets;
  }

  List<Packet> alltoall(List<Packet> sent) {
    long[] labels = nulls(peers());
    comm.alltoall(labels(sent), Buf.of(labels));
    List<Packet> packets = allocate(labels);
    comm.alltoallv(parts(sent), parts(packets));
    return packets;
  }

  /** The labels of the dead stay as they are. */
  private static long[] nulls(int count) {
    long[] labels = new long[count];
    Arrays.fill(labels, Packet.NULL.label());
    return labels;
  }

  private static Buf labels(List<Packet> packets) {
    return Buf.of(packets.stream().mapToLong(Packet::label).toArray());
  }

  private static List<Packet> allocate(long[] labels) {
    return Arrays.stream(labels).mapToObj(Packet::allocate).toList();
  }

  private static Parts parts(List<Packet> packets) {
    return Parts.of(packets.stream().map(Packet::buf).toArray(Buf[]::new));
  }
}
