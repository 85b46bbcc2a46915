package cohort.internal.collective;

import cohort.Parts;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.engine.Living;
import cohort.internal.engine.Members;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All that a schedule depends on. It holds none of the user's memory, and a communicator and its
 * dups have equal keys.
 */
final class Key {
  static final int SEND_IN_PLACE = 1;
  static final int RECV_IN_PLACE = 1 << 1;
  static final int OVERLAPS = 1 << 2;
  static final int SEND_DENSE = 1 << 3;
  static final int RECV_DENSE = 1 << 4;
  static final int COMMUTATIVE = 1 << 5;

  /** A receive can reduce straight out of the transport. */
  static final int STREAMS = 1 << 6;

  private static final long[] NO_SIZES = {};

  final Collective collective;
  final int root;
  final Members members;
  final Members targets;
  final @Nullable Living living;
  final @Nullable Neighbors neighbors;
  private final int flags;

  /** The bytes of each part of each side. An absent side has one of none. */
  final long[] send;

  final long[] recv;

  /**
   * The size of a reduction's least operand, and the bytes that each rank gets from a
   * reduce-scatter with counts.
   */
  final long unit;

  final long[] shares;

  Key(Call call) {
    collective = call.collective;
    root = call.root;
    members = call.context.members;
    targets = call.context.targets;
    living = call.context.living;
    neighbors = call.neighbors;
    flags = flags(call);
    send = sizes(call.send);
    recv = sizes(call.recv);
    unit = unit(call);
    shares = shares(call);
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /**
   * Leaves out the sizes of parts, so that a call whose counts keep changing displaces few others.
   */
  @SuppressWarnings("EnumOrdinal") // Only a hash.
  static int hash(Call call) {
    long sizes =
        (call.send.parts == null ? call.send.span.bytes() : 0)
            + (call.recv.parts == null ? call.recv.span.bytes() : 0);
    long mixed =
        ((sizes * 31 + call.collective.ordinal()) * 31 + call.context.members.hashCode())
            * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> 40) + call.root;
  }

  @SuppressWarnings("ReferenceEquality") // Each validation makes its own Living.
  boolean matches(Call call) {
    return collective == call.collective
        && members == call.context.members
        && targets == call.context.targets
        && living == call.context.living
        && (collective == Collective.BARRIER || matchesArguments(call));
  }

  private boolean matchesArguments(Call call) {
    return root == call.root
        && matches(send, call.send)
        && matches(recv, call.recv)
        && neighbors == call.neighbors
        && flags == flags(call)
        && unit == unit(call)
        && (call.counts == null || Arrays.equals(shares, shares(call)));
  }

  private static boolean matches(long[] sizes, Side side) {
    Parts parts = side.parts;
    if (parts == null) {
      return sizes[0] == side.span.bytes();
    }
    for (int i = 0; i < parts.size(); i++) {
      if (sizes[i] != parts.get(i).bytes()) {
        return false;
      }
    }
    return true;
  }

  private static long[] sizes(Side side) {
    long[] sizes = new long[side.partCount()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = side.part(i).bytes();
    }
    return sizes;
  }

  private static long[] shares(Call call) {
    if (call.counts == null) {
      return NO_SIZES;
    }
    long[] shares = call.counts.clone();
    for (int i = 0; i < shares.length; i++) {
      shares[i] *= call.input().span.plan().size();
    }
    return shares;
  }

  private static long unit(Call call) {
    Reduction reduction = call.reduction;
    return call.collective.reduces && reduction != null
        ? reduction.unit(call.input().span.plan())
        : 1;
  }

  private static int flags(Call call) {
    Span send = call.send.span;
    Span recv = call.recv.span;
    int flags =
        (call.send.state == Side.State.IN_PLACE ? SEND_IN_PLACE : 0)
            | (call.recv.state == Side.State.IN_PLACE ? RECV_IN_PLACE : 0)
            | (call.overlaps ? OVERLAPS : 0)
            | (call.send.parts == null && send.isDense() ? SEND_DENSE : 0)
            | (call.recv.parts == null && recv.isDense() ? RECV_DENSE : 0);
    Reduction reduction = call.reduction;
    if (!call.collective.reduces || reduction == null) {
      return flags;
    }
    // A user's operation may throw, and a confined operand needs its owner. Neither suits the
    // transport's poll.
    boolean streams =
        reduction.streams()
            && call.op != null
            && call.op.isPredefined()
            && !send.isConfined()
            && !recv.isConfined();
    return flags | (reduction.isCommutative() ? COMMUTATIVE : 0) | (streams ? STREAMS : 0);
  }
}
