package cohort.internal.tools;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.NeighborCollectives;
import cohort.Parts;
import cohort.TopologyComm;
import cohort.internal.engine.Context;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one rank gives and gets in a collective call, as its arguments tell. Where they do not, or
 * where the library will refuse them, the answer is {@link Contents#ANY}.
 */
final class Role {
  /** Without the form of the call, and without a last v or w. */
  private static final Pattern NAME =
      Pattern.compile("i?(?:neighbor)?(.*?)([vw])?(?:Block)?(?:Init)?");

  private static final Pattern ROOTED =
      Pattern.compile(
          "i?(bcast|gatherv?|scatterv?|reduce|attach|spawn|spawnMultiple|accept|connect)(Init|Objects?)?");

  private static final int LONGEST_TEXT = 200;

  private final Context context;
  private final Invocation call;
  private final boolean inter;

  /** Empty for a call that moves no buffers. */
  private final String kind;

  private final boolean inPlace;
  private final @Nullable Object send;

  /** Null also where the library makes it. */
  private final @Nullable Object recv;

  final @Nullable Integer root;

  @SuppressWarnings(
      "ReferenceEquality") // The marker is one object, and so are one group's members.
  Role(Context context, Invocation call) {
    this.context = context;
    this.call = call;
    inter = context.targets != context.members;
    root = ROOTED.matcher(call.name()).matches() ? call.all(Integer.class).getLast() : null;
    List<@Nullable Object> given = call.arguments();
    Matcher name = NAME.matcher(call.name());
    boolean moves =
        (call.chapter().isAssignableFrom(Collectives.class) || isNeighborly()) && !given.isEmpty();
    kind = moves && name.matches() ? name.group(1).toLowerCase(Locale.ROOT) : "";
    Object first = call.value().map(Object.class::cast).orElse(moves ? given.getFirst() : null);
    Object second = given.size() > 1 ? given.get(1) : null;
    boolean two =
        given.size() > 1 && (second == null || second instanceof Buf || second instanceof Parts);
    boolean sized = !kind.isEmpty() && name.group(2) == null;
    inPlace = two ? first == Collectives.IN_PLACE : sized;
    recv = two ? second : sized ? first : null;
    send = inPlace ? recv : first;
  }

  private boolean isNeighborly() {
    return call.chapter() == NeighborCollectives.class;
  }

  private boolean isRoot() {
    return root != null && root == (inter ? Comm.ROOT : context.rank);
  }

  /** Whether it is in the root's group of an intercommunicator, and is not the root. */
  boolean isIdle() {
    return root != null && root == Comm.PROC_NULL;
  }

  /** The types that all ranks of an intracommunicator must have. */
  String common() {
    return !inter && kind.matches("bcast|(all)?reduce|reducescatter|(ex)?scan")
        ? whole(send)
        : Contents.ANY;
  }

  /** The types that go to one of the context's targets. */
  String sentTo(int peer) {
    if (isNeighborly() && call.target() instanceof TopologyComm topology) {
      return alongEdges(topology.destinations(), peer, send, kind.equals("alltoall"));
    }
    return switch (kind) {
      case "allgather" -> inPlace ? block(recv, context.rank) : whole(send);
      case "alltoall" -> block(send, peer);
      case "gather" -> !isRoot(peer) ? Contents.NONE : inPlace ? Contents.ANY : whole(send);
      case "scatter" -> isRoot() ? block(send, peer) : Contents.NONE;
      case "bcast" -> across(isRoot(), send);
      case "reduce" -> across(isRoot(peer), send);
      case "allreduce", "reducescatter" -> across(true, send);
      default -> Contents.ANY;
    };
  }

  /** The types that are to come from one of the context's targets. */
  String expectedFrom(int peer) {
    if (isNeighborly() && call.target() instanceof TopologyComm topology) {
      return alongEdges(topology.sources(), peer, recv, true);
    }
    return switch (kind) {
      case "allgather", "alltoall" -> block(recv, peer);
      case "gather" -> isRoot() ? block(recv, peer) : Contents.NONE;
      case "scatter" -> isRoot(peer) ? whole(recv) : Contents.NONE;
      case "bcast" -> across(isRoot(peer), recv);
      case "reduce" -> across(isRoot(), recv);
      case "allreduce" -> across(true, recv);
      case "reducescatter" -> across(true, send);
      default -> Contents.ANY;
    };
  }

  private boolean isRoot(int peer) {
    return root != null && root == peer;
  }

  /** Within one group, {@link #common} says it all. */
  private String across(boolean moves, @Nullable Object data) {
    return !inter ? Contents.ANY : moves ? whole(data) : Contents.NONE;
  }

  @SuppressWarnings("ReferenceEquality") // The marker is one object.
  private static String whole(@Nullable Object data) {
    return data instanceof Buf buf && buf != Collectives.IN_PLACE
        ? Contents.types(buf, buf.bytes())
        : Contents.ANY;
  }

  private String block(@Nullable Object data, int index) {
    return block(data, index, context.targets.size());
  }

  private static String block(@Nullable Object data, int index, int blocks) {
    return switch (data) {
      case Parts parts when parts.size() == blocks -> whole(parts.get(index));
      case Buf buf when buf.count() % blocks == 0 -> Contents.types(buf, buf.bytes() / blocks);
      case null, default -> Contents.ANY;
    };
  }

  /** Sorted, since the two ends of several edges may list them in different orders. */
  private static String alongEdges(int[] neighbors, int peer, @Nullable Object data, boolean cut) {
    List<String> blocks =
        IntStream.range(0, neighbors.length)
            .filter(edge -> neighbors[edge] == peer)
            .mapToObj(edge -> cut ? block(data, edge, neighbors.length) : whole(data))
            .sorted()
            .toList();
    String text = blocks.contains(Contents.ANY) ? Contents.ANY : String.join(" and ", blocks);
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }

  Usage usage() {
    if (kind.isEmpty() || isIdle() || lacksNeighbors()) {
      return Usage.NONE;
    }
    boolean gives = !inter || !isRoot();
    return switch (kind) {
      case "bcast" -> isRoot() ? Usage.of(send, null) : Usage.of(null, recv);
      case "gather", "reduce" -> Usage.of(gives ? send : null, isRoot() ? recv : null);
      case "scatter" -> Usage.of(isRoot() ? send : null, gives ? recv : null);
      case "exscan" -> Usage.of(send, context.rank == 0 ? null : recv);
      default -> Usage.of(send, recv);
    };
  }

  /** The block of a missing neighbour is neither sent nor written. */
  private boolean lacksNeighbors() {
    return isNeighborly()
        && call.target() instanceof TopologyComm topology
        && IntStream.of(topology.sources()).anyMatch(source -> source < 0);
  }
}
