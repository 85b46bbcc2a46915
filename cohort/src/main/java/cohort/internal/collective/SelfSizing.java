package cohort.internal.collective;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Parts;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.engine.Context;
import java.lang.foreign.Arena;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The v collectives that first trade their sizes, and then receive into new memory. */
final class SelfSizing {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private record Carrier(Memory kind, Class<?> primitive, Datatype type) {}

  private static final Carrier BYTES = new Carrier(Memory.BYTES, byte.class, Datatype.BYTE);
  private static final List<Carrier> CARRIERS =
      List.of(
          BYTES,
          new Carrier(Memory.SHORTS, short.class, Datatype.SHORT),
          new Carrier(Memory.CHARS, char.class, Datatype.CHAR),
          new Carrier(Memory.INTS, int.class, Datatype.INT),
          new Carrier(Memory.LONGS, long.class, Datatype.LONG),
          new Carrier(Memory.FLOATS, float.class, Datatype.FLOAT),
          new Carrier(Memory.DOUBLES, double.class, Datatype.DOUBLE),
          new Carrier(Memory.BOOLEANS, boolean.class, Datatype.BOOLEAN));

  private SelfSizing() {}

  static Parts gatherv(MovingCalls comm, @Nullable Buf send, int root) {
    Context context = comm.context();
    if (send == null) {
      throw context.error(
          ErrorClass.BUFFER, "gatherv", "the send buffer is null, but the result takes its type");
    }
    long[] sizes = new long[isRoot(context, root) ? context.targets.size() : 0];
    trade(context, Collective.GATHER, "gatherv", size(send), sizes).root(root).perform();
    Parts recv = allocate(send.type(), sizes);
    comm.gatherv(send, recv, root);
    return recv;
  }

  static Parts scatterv(MovingCalls comm, @Nullable Parts send, Datatype type, int root) {
    Context context = comm.context();
    checkType(context, "scatterv", type);
    Buf sizes =
        isRoot(context, root) ? sizes(context, "scatterv", send, context.targets.size()) : null;
    long[] size = new long[1];
    trade(context, Collective.SCATTER, "scatterv", sizes, size).root(root).perform();
    Parts recv = allocate(type, size);
    comm.scatterv(send, recv.get(0), root);
    return recv;
  }

  static Parts allgatherv(MovingCalls comm, Buf send) {
    long[] sizes = new long[comm.context().targets.size()];
    trade(comm.context(), Collective.ALLGATHER, "allgatherv", size(send), sizes).perform();
    Parts recv = allocate(send.type(), sizes);
    comm.allgatherv(send, recv);
    return recv;
  }

  static Parts alltoallv(MovingCalls comm, Parts send) {
    Context context = comm.context();
    long[] sizes = new long[context.targets.size()];
    Buf sent = sizes(context, "alltoallv", send, sizes.length);
    trade(context, Collective.ALLTOALL, "alltoallv", sent, sizes).perform();
    Parts recv = allocate(typeOf(send), sizes);
    comm.alltoallv(send, recv);
    return recv;
  }

  static Parts neighborAllgatherv(NeighborCalls comm, Buf send) {
    String call = "neighborAllgatherv";
    Neighbors neighbors = comm.neighbors(call);
    long[] sizes = new long[neighbors.sources.length];
    trade(comm.context(), Collective.NEIGHBOR_ALLGATHER, call, size(send), sizes)
        .among(neighbors)
        .perform();
    Parts recv = allocate(send.type(), sizes);
    comm.neighborAllgatherv(send, recv);
    return recv;
  }

  static Parts neighborAlltoallv(NeighborCalls comm, Parts send, Datatype type) {
    String call = "neighborAlltoallv";
    Neighbors neighbors = comm.neighbors(call);
    checkType(comm.context(), call, type);
    long[] sizes = new long[neighbors.sources.length];
    Buf sent = sizes(comm.context(), call, send, neighbors.destinations.length);
    trade(comm.context(), Collective.NEIGHBOR_ALLTOALL, call, sent, sizes)
        .among(neighbors)
        .perform();
    Parts recv = allocate(type, sizes);
    comm.neighborAlltoallv(send, recv);
    return recv;
  }

  /** The call that trades the sizes. It holds the endpoint's lock until it is performed. */
  private static Call trade(
      Context context, Collective collective, String call, @Nullable Buf sent, long[] received) {
    Buf recv = Buf.of(received);
    return Call.blocking(context, collective, call).send(sent).recv(recv);
  }

  private static boolean isRoot(Context context, int root) {
    return root == (context.targets != context.members ? Comm.ROOT : context.rank);
  }

  private static void checkType(Context context, String call, @Nullable Datatype type) {
    if (type == null) {
      throw context.error(ErrorClass.TYPE, call, "the datatype is null");
    }
  }

  private static @Nullable Buf size(@Nullable Buf send) {
    return send == null ? null : Buf.of(new long[] {send.bytes()});
  }

  private static @Nullable Buf sizes(
      Context context, String call, @Nullable Parts send, int peers) {
    if (send == null) {
      return null;
    }
    if (send.size() != peers) {
      throw context.error(
          ErrorClass.COUNT,
          call,
          "the send buffer has %d parts, but there are %d peers".formatted(send.size(), peers));
    }
    long[] sizes = new long[peers];
    Arrays.setAll(sizes, i -> send.get(i).bytes());
    return Buf.of(sizes);
  }

  /** {@link Buf#EMPTY} says nothing about the type. */
  @SuppressWarnings("ReferenceEquality")
  private static Datatype typeOf(Parts parts) {
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) != Buf.EMPTY) {
        return parts.get(i).type();
      }
    }
    return Datatype.BYTE;
  }

  /**
   * Parts of these many bytes: of the type itself if they hold whole ones with no gaps, or else of
   * its primitive, or else of bytes.
   */
  private static Parts allocate(Datatype type, long[] sizes) {
    Plan plan = Plan.of(type);
    Carrier carrier = carrier(plan, sizes);
    Datatype element =
        plan.isDense() && plan.trueLowerBound() == 0 && fits(type, sizes) ? type : carrier.type;
    long bytes = Region.total(sizes);
    long length = bytes / carrier.type.size();
    Object memory =
        length <= LONGEST_ARRAY
            ? Array.newInstance(carrier.primitive, (int) length)
            : Arena.ofAuto().allocate(bytes, Long.BYTES);
    long[] counts = new long[sizes.length];
    Arrays.setAll(counts, i -> sizes[i] / element.size());
    return Parts.of(Buf.raw(memory, 0, bytes / element.size(), element), counts);
  }

  private static Carrier carrier(Plan plan, long[] sizes) {
    for (Carrier each : CARRIERS) {
      if (plan.isCarriedBy(each.kind) && fits(each.type, sizes)) {
        return each;
      }
    }
    return BYTES;
  }

  private static boolean fits(Datatype type, long[] sizes) {
    boolean fits = type.size() > 0;
    for (int i = 0; fits && i < sizes.length; i++) {
      fits = sizes[i] % type.size() == 0;
    }
    return fits;
  }
}
