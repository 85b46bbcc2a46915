package cohort.internal.object;

import cohort.Codec;
import cohort.Collectives;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one collective on objects. A {@link Fault} is sent in its object's place, and
 * thrown only when this rank's part is done.
 */
final class ObjectCollective<T> {
  /** Derive the spaces in which a group reduces, and in which the result goes to the root. */
  private static final long WITHIN_GROUP = -0x0B1EC7;

  private static final long ACROSS = WITHIN_GROUP - 1;

  private final PacketCollectives packets;
  private final Context context;
  private final String call;
  private final Codec<T> codec;

  /** What went wrong on this rank. Unlike the copy that travels, it has its cause. */
  private @Nullable Fault own;

  ObjectCollective(Collectives comm, Context context, String call, Codec<T> codec) {
    context.checkUsable(call);
    Arguments.checkPresent(context, call, codec, "codec");
    this.packets = new PacketCollectives(comm, context);
    this.context = context;
    this.call = call;
    this.codec = codec;
  }

  @SuppressWarnings("NullAway") // The value is null only if the root's is.
  T bcast(@Nullable T value, int root) {
    checkRoot(root);
    if (packets.isRoot(root)) {
      check(packets.bcast(encode(value), root));
      return value;
    }
    return decode(packets.bcast(Packet.NULL, root), root);
  }

  List<T> gather(@Nullable T value, int root) {
    checkRoot(root);
    Packet sent = PacketCollectives.facesRoot(root) ? encode(value) : Packet.NULL;
    List<Packet> gathered = packets.gather(sent, root);
    shareFault(gathered, root);
    return decodeAll(gathered);
  }

  T scatter(@Nullable List<? extends T> values, int root) {
    checkRoot(root);
    return decode(
        packets.scatter(packets.isRoot(root) ? encodeAll(values) : List.of(), root), root);
  }

  List<T> allgather(@Nullable T value) {
    return decodeAll(packets.allgather(encode(value)));
  }

  List<T> alltoall(List<? extends T> values) {
    return decodeAll(packets.alltoall(encodeAll(values)));
  }

  @Nullable T reduce(@Nullable T value, BinaryOperator<T> function, int root) {
    checkRoot(root);
    Arguments.checkPresent(context, call, function, "function");
    Packet result = Packet.NULL;
    boolean holdsResult = PacketCollectives.facesRoot(root) && context.rank == rankAt(0);
    if (PacketCollectives.facesRoot(root)) {
      result = fold(value, function);
    }
    if (holdsResult && !packets.isRoot(root)) {
      send(view(ACROSS, context.targets), result, root);
    } else if (!holdsResult && packets.isRoot(root)) {
      result = receive(view(ACROSS, context.targets), firstPeer());
    }
    shareFault(List.of(result), root);
    return packets.isRoot(root) ? decode(result, firstPeer()) : null;
  }

  T allreduce(@Nullable T value, BinaryOperator<T> function) {
    Arguments.checkPresent(context, call, function, "function");
    Packet result = fold(value, function);
    return decode(
        packets.isInter()
            ? packets.allgather(result).get(firstPeer())
            : packets.bcast(result, firstPeer()),
        firstPeer());
  }

  /**
   * Combines the group's values up a binomial tree, in which a rank holds a run of ranks that
   * starts at itself. Returns the result on rank 0, and a null elsewhere.
   */
  private Packet fold(@Nullable T value, BinaryOperator<T> function) {
    Context group = view(WITHIN_GROUP, context.members);
    int size = context.living == null ? context.members.size() : context.living.members.length;
    int rank = place();
    int reach = rank == 0 ? size : Math.min(Integer.lowestOneBit(rank), size - rank);
    Packet held = encode(value);
    if (rank == 0 || reach > 1) {
      held = combine(held.copy(), function, group, reach);
    }
    if (rank == 0) {
      return held;
    }
    send(group, held, rankAt(rank - Integer.lowestOneBit(rank)));
    return Packet.NULL;
  }

  private Packet combine(Packet first, BinaryOperator<T> function, Context group, int reach) {
    int step = 1;
    try {
      T sum = Coding.decode(first, codec, group.rank);
      while (step < reach) {
        int child = rankAt(place() + step);
        step *= 2;
        sum = apply(function, sum, Coding.decode(receive(group, child), codec, child));
      }
      return encode(sum);
    } catch (Fault fault) {
      for (; step < reach; step *= 2) {
        receive(group, rankAt(place() + step));
      }
      return failed(fault);
    }
  }

  private T apply(BinaryOperator<T> function, T left, T right) throws Fault {
    try {
      return function.apply(left, right);
    } catch (Throwable e) {
      throw new Fault(ErrorClass.OP, "the function threw on rank " + context.rank + ": " + e, e);
    }
  }

  private Context view(long purpose, Members targets) {
    return context.view(Context.mix(context.collectiveId, purpose), targets);
  }

  /** This rank's place among those that take part, which the dead do not after a validation. */
  private int place() {
    return context.living == null
        ? context.rank
        : Arrays.binarySearch(context.living.members, context.rank);
  }

  private int rankAt(int place) {
    return context.living == null ? place : context.living.members[place];
  }

  /** The rank at which the group that this one hears from has combined its values. */
  private int firstPeer() {
    return context.living == null || context.living.targets.length == 0
        ? 0
        : context.living.targets[0];
  }

  private void send(Context on, Packet packet, int dest) {
    PacketSend.start(on, call, packet, Head.space(on), dest, Head.REDUCTION_TAG).finish();
  }

  private Packet receive(Context on, int source) {
    PacketReceive receive = new PacketReceive(on, call, Head.space(on), source, Head.REDUCTION_TAG);
    receive.launch().finish();
    return receive.packet();
  }

  /** Makes every rank throw if the root has got a fault, so that all take the same branch next. */
  private void shareFault(List<Packet> atRoot, int root) {
    Packet first =
        atRoot.stream()
            .filter(packet -> packet.kind() == Kind.FAULT)
            .findFirst()
            .orElse(Packet.NULL);
    check(packets.bcast(first, root));
  }

  private Packet encode(@Nullable T value) {
    try {
      return Coding.encode(value, codec, context.rank);
    } catch (Fault fault) {
      return failed(fault);
    }
  }

  /** A packet for each peer. If one cannot be made, every peer gets the fault. */
  private List<Packet> encodeAll(@Nullable List<? extends T> values) {
    int peers = packets.peers();
    try {
      if (values == null || values.size() != peers) {
        String given = values == null ? "a null list" : values.size() + " objects";
        throw new Fault(
            ErrorClass.COUNT,
            "rank %d gave %s for %d ranks".formatted(context.rank, given, peers),
            null);
      }
      List<Packet> encoded = new ArrayList<>(peers);
      for (T value : values) {
        encoded.add(Coding.encode(value, codec, context.rank));
      }
      return encoded;
    } catch (Fault fault) {
      return Collections.nCopies(peers, failed(fault));
    }
  }

  private Packet failed(Fault fault) {
    if (own == null) {
      own = fault;
    }
    return fault.packet();
  }

  private List<T> decodeAll(List<Packet> received) {
    received.forEach(this::check);
    List<T> values = new ArrayList<>(received.size());
    for (Packet packet : received) {
      values.add(decode(packet, values.size()));
    }
    return values;
  }

  private T decode(Packet packet, int source) {
    check(packet);
    try {
      return Coding.decode(packet, codec, source);
    } catch (Fault fault) {
      throw fault.error(context, call);
    }
  }

  private void check(Packet packet) {
    try {
      if (own != null) {
        throw own;
      }
      Fault.check(packet);
    } catch (Fault fault) {
      throw fault.error(context, call);
    }
  }

  private void checkRoot(int root) {
    boolean special = packets.isInter() && (root == Comm.ROOT || root == Comm.PROC_NULL);
    if (!special && (root < 0 || root >= packets.peers())) {
      throw context.error(
          ErrorClass.ROOT,
          call,
          "the root is %d, but the ranks are 0 to %d".formatted(root, packets.peers() - 1));
    }
  }
}
