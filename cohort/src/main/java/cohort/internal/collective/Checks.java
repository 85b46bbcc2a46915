package cohort.internal.collective;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.internal.collective.Collective.Flow;
import cohort.internal.collective.Collective.Shape;
import cohort.internal.collective.Side.State;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;

/**
 * Refuses bad arguments, and brings good ones into one form: a side that this rank does not use is
 * absent, and a reduction from a buffer to itself is in place. It may run under the endpoint's
 * lock, so its exceptions are bare, and {@link Call} shows them to the error handler.
 */
final class Checks {
  private Checks() {}

  static void checkTurn(Context context) {
    if (context.isFreed()) {
      throw refuse(ErrorClass.COMM, "the communicator has been freed");
    }
    if (context.inCollective) {
      throw refuse(
          ErrorClass.COMM,
          "another thread is in a collective on this handle, so the ranks cannot agree on their order; give each thread its own dup or endpoint");
    }
  }

  static void check(Call call) {
    call.overlaps = false;
    if (call.collective != Collective.BARRIER) {
      checkBuffers(call);
    }
  }

  private static void checkBuffers(Call call) {
    Collective collective = call.collective;
    boolean inter = call.isInter();
    int peers = call.context.targets.size();
    boolean sends = collective.send != Shape.NONE;
    boolean receives = true;
    boolean writes = true;
    if (collective.isRooted()) {
      checkRoot(call.root, peers, inter);
      boolean isRoot = call.root == (inter ? Comm.ROOT : call.context.rank);
      boolean isLeaf = call.root >= 0;
      sends &= collective.flow == Flow.TO_ROOT ? isLeaf : isRoot;
      receives = collective.flow == Flow.TO_ROOT ? isRoot : isLeaf;
      if (collective == Collective.BCAST) {
        receives |= isRoot;
        writes = !isRoot;
      }
    } else if (collective.flow == Flow.UPWARDS) {
      if (inter) {
        throw refuse(ErrorClass.COMM, "an intercommunicator has no scans");
      }
      writes = collective == Collective.SCAN || call.context.rank > 0;
      receives = writes || call.send.state == State.IN_PLACE;
    }
    Neighbors neighbors = call.neighbors;
    checkSide(
        call.send,
        "send",
        sends,
        collective.send,
        neighbors == null ? peers : neighbors.destinations.length);
    checkSide(
        call.recv,
        "receive",
        receives,
        collective.recv,
        neighbors == null ? peers : neighbors.sources.length);
    if (call.send.state == State.IN_PLACE || call.recv.state == State.IN_PLACE) {
      checkInPlace(call);
    }
    for (int i = 0; writes && i < call.recv.memoryCount(); i++) {
      if (call.recv.part(i).isReadOnly()) {
        throw refuse(ErrorClass.BUFFER, "the receive buffer is read-only");
      }
    }
    checkReachable(call.send, "send");
    checkReachable(call.recv, "receive");
    if (collective.reduces) {
      checkReduction(call);
    }
    if (call.send.isGiven() && call.recv.isGiven() && call.send.mayOverlap(call.recv)) {
      if (collective.reduces && !inter && call.send.isSameAs(call.recv)) {
        call.send.clear();
        call.send.state = State.IN_PLACE;
      } else {
        call.overlaps = true;
      }
    }
  }

  private static void checkRoot(int root, int peers, boolean inter) {
    if ((root < 0 || root >= peers) && !(inter && (root == Comm.ROOT || root == Comm.PROC_NULL))) {
      throw refuse(
          ErrorClass.ROOT,
          "the root is %d, but the ranks are 0 to %d%s",
          root,
          peers - 1,
          inter ? ", or Comm.ROOT and Comm.PROC_NULL in the root's group" : "");
    }
  }

  private static void checkSide(Side side, String role, boolean used, Shape shape, int peers) {
    if (!used) {
      if (side.state == State.IN_PLACE) {
        throw refuse(
            ErrorClass.BUFFER, "the %s buffer is IN_PLACE, which it cannot be on this rank", role);
      }
      side.clear();
    } else if (side.state == State.ABSENT) {
      throw refuse(ErrorClass.BUFFER, "the %s buffer is null", role);
    } else if (shape == Shape.EACH && peers > 0) {
      checkDivides(side.span, role, peers);
    } else if (shape == Shape.PARTS && side.partCount() != peers) {
      throw refuse(
          ErrorClass.COUNT,
          "the %s buffer has %d parts, but there are %d peers",
          role,
          side.partCount(),
          peers);
    }
  }

  /** A send that cannot read its buffer sends nothing, and would leave its peer waiting. */
  private static void checkReachable(Side side, String role) {
    for (int i = 0; i < side.memoryCount(); i++) {
      if (!side.part(i).isAlive() || !side.span.isAccessible()) {
        throw refuse(
            ErrorClass.BUFFER,
            "the %s buffer's arena is closed, or confined to another thread",
            role);
      }
    }
  }

  private static void checkDivides(Span buffer, String role, int peers) {
    if (buffer.count() % peers != 0) {
      throw refuse(
          ErrorClass.COUNT,
          "the %s buffer has %d elements, which do not make %d equal blocks",
          role,
          buffer.count(),
          peers);
    }
  }

  private static void checkInPlace(Call call) {
    if (call.isInter() || call.collective.flow == Flow.NEIGHBORS) {
      throw refuse(ErrorClass.BUFFER, "IN_PLACE is not for intercommunicators or neighbourhoods");
    }
    boolean scatters = call.collective.flow == Flow.FROM_ROOT;
    if (!(scatters ? call.send : call.recv).isGiven()) {
      throw refuse(
          ErrorClass.BUFFER,
          "IN_PLACE can stand only for the %s buffer of a rank that has both",
          scatters ? "receive" : "send");
    }
  }

  @SuppressWarnings("ReferenceEquality") // Only spares the store its barrier.
  private static void checkReduction(Call call) {
    Op op = call.op;
    if (op == null || op == Op.REPLACE || op == Op.NO_OP) {
      throw refuse(ErrorClass.OP, "the operation is %s, which reduces nothing", String.valueOf(op));
    }
    if (!call.input().isGiven()) {
      call.reduction = null;
      return;
    }
    Span input = call.input().span;
    Reduction reduction = Reduction.of(op, input.plan());
    if (reduction == null) {
      throw refuse(ErrorClass.OP, "%s does not apply to %s", op, input.plan().typeName());
    }
    if (call.reduction != reduction) {
      call.reduction = reduction;
    }
    long expected = call.collective.isReduceScatter() ? ownShare(call, input) : input.bytes();
    if (call.send.isGiven() && call.recv.isGiven()) {
      checkResult(call, input, expected);
    }
  }

  private static void checkResult(Call call, Span input, long expected) {
    Span result = call.recv.span;
    if (result.plan() != input.plan()
        && expected != 0
        && !result.plan().hasPrimitivesOf(input.plan())) {
      throw refuse(
          ErrorClass.TYPE,
          "the send buffer holds %s, but the receive buffer %s",
          input.plan().typeName(),
          result.plan().typeName());
    }
    if (result.bytes() != expected
        && !(call.collective.isReduceScatter()
            && call.send.isSameAs(call.recv)
            && !call.isInter())) {
      throw refuse(
          ErrorClass.COUNT,
          "the result has %d bytes, but the receive buffer has %d",
          expected,
          result.bytes());
    }
  }

  /** The bytes that this rank gets from a reduce-scatter. */
  private static long ownShare(Call call, Span input) {
    int ranks = call.context.members.size();
    if (call.collective == Collective.REDUCE_SCATTER_BLOCK) {
      checkDivides(input, "input", ranks);
      return input.bytes() / ranks;
    }
    long[] counts = call.counts;
    if (counts == null || counts.length != ranks) {
      throw refuse(
          ErrorClass.COUNT,
          "there are %d counts for %d ranks",
          counts == null ? 0 : counts.length,
          ranks);
    }
    long total = 0;
    for (int rank = 0; rank < ranks; rank++) {
      if (counts[rank] < 0) {
        throw refuse(ErrorClass.COUNT, "the count of rank %d is %d", rank, counts[rank]);
      }
      total = Math.addExact(total, counts[rank]);
    }
    if (total != input.count()) {
      throw refuse(
          ErrorClass.COUNT,
          "the counts add up to %d, but the input has %d elements",
          total,
          input.count());
    }
    return counts[call.context.rank] * input.plan().size();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private static MpiException refuse(ErrorClass errorClass, String format, Object... values) {
    return new MpiException(errorClass, format.formatted(values));
  }
}
