package cohort.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.CommConstructors;
import cohort.DynamicProcesses;
import cohort.ErrorClass;
import cohort.Intercomms;
import cohort.NeighborCollectives;
import cohort.ObjectMessages;
import cohort.Op;
import cohort.ParallelFile;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.RevokedException;
import cohort.Topologies;
import cohort.WindowConstructors;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.engine.Context;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One comparison of what all ranks of a communicator or a file pass to their next collective. */
final class Concord {
  /** For what one rank tells another. Only the source line, which comes last, can be cut off. */
  private static final int BYTES = 1024;

  private static final int MOST_COUNTS = 12;
  private static final Pattern ON_FILES =
      Pattern.compile(
          "i?(read|write)(At)?(All|Ordered)(Begin)?|set(Info|Size|Atomic|View)|preallocate|sync|seekShared");

  /** What a rank says, in this order, before its source line. */
  private enum Term {
    CALL("calls", ErrorClass.NOT_SAME),
    ROOT("has the root", ErrorClass.ROOT),
    OPERATION("has the operation", ErrorClass.OP),
    COUNTS("has the counts", ErrorClass.COUNT),
    DATA("has", ErrorClass.TYPE),
    SENT("sends", ErrorClass.TYPE),
    EXPECTED("expects", ErrorClass.TYPE);

    final String verb;
    final ErrorClass error;

    Term(String verb, ErrorClass error) {
      this.verb = verb;
      this.error = error;
    }

    /** What another rank must say the same about. */
    Term counterpart() {
      return this == SENT ? EXPECTED : this == EXPECTED ? SENT : this;
    }
  }

  private final Context context;
  private final Forum forum;
  private final String call;
  private final byte[] said;
  private final byte[] heard;
  private final Request exchange;

  /** Starts the comparison. */
  Concord(Forum forum, Invocation invocation, Role role) {
    context = forum.subject;
    this.forum = forum;
    call = invocation.name();
    int ranks = forum.context.members.size();
    said = new byte[BYTES * ranks];
    heard = new byte[said.length];
    String common =
        String.join(
            "\t",
            call.replace("lltoallw", "lltoallv").replace("splitOptional", "split"),
            root(role),
            role.isIdle() ? Contents.ANY : operation(invocation),
            isInter() ? Contents.ANY : counts(invocation),
            role.common());
    String place = Site.here();
    for (int rank = 0; rank < ranks; rank++) {
      int peer = rank - forum.targetsStart;
      String sent = isTarget(rank) ? role.sentTo(peer) : Contents.ANY;
      String expected = isTarget(rank) ? role.expectedFrom(peer) : Contents.ANY;
      byte[] text = String.join("\t", common, sent, expected, place).getBytes(UTF_8);
      System.arraycopy(text, 0, said, rank * BYTES, Math.min(text.length, BYTES));
    }
    exchange = CollectiveCalls.on(forum.context).ialltoall(Buf.of(said), Buf.of(heard));
  }

  static boolean isCollective(Invocation call) {
    Class<?> chapter = call.chapter();
    String name = call.name();
    if (call.target() instanceof ParallelFile) {
      return ON_FILES.matcher(name).matches();
    }
    return chapter.isAssignableFrom(Collectives.class)
        || chapter == NeighborCollectives.class
        || chapter == WindowConstructors.class
        || name.equals("openFile")
        || (chapter == CommConstructors.class && !name.equals("createGroup"))
        || (chapter == Topologies.class && name.startsWith("create"))
        || (chapter == Intercomms.class && name.matches("createIntercomm|merge"))
        || (chapter == DynamicProcesses.class && name.matches("i?(attach|spawn.*|accept|connect)"))
        || (chapter == ObjectMessages.class && !name.matches("i?(send|recv).*"));
  }

  private boolean isInter() {
    return forum.context.members.size() > context.members.size();
  }

  private boolean isTarget(int rank) {
    return rank >= forum.targetsStart && rank < forum.targetsStart + context.targets.size();
  }

  private String root(Role role) {
    if (role.root == null || (isInter() && role.isIdle())) {
      return Contents.ANY;
    } else if (!isInter()) {
      return role.root.toString();
    }
    boolean own = role.root == Comm.ROOT;
    boolean first = own != (forum.targetsStart == 0);
    return (own ? context.rank : role.root) + (first ? " of one group" : " of the other group");
  }

  private static String operation(Invocation call) {
    return call.all(Op.class).stream()
        .map(op -> op.isPredefined() ? op.toString() : "of a user")
        .findFirst()
        .orElse(Contents.ANY);
  }

  private static String counts(Invocation call) {
    return call.all(long[].class).stream()
        .filter(_ -> call.name().contains("reduceScatter"))
        .map(
            counts ->
                counts.length <= MOST_COUNTS
                    ? Arrays.toString(counts)
                    : "with the hash " + Arrays.hashCode(counts))
        .findFirst()
        .orElse(Contents.ANY);
  }

  /** Throws if the ranks differ. Unless it is to wait, it says nothing before all have called. */
  @SuppressWarnings("EnumOrdinal") // All ranks run one version.
  void verify(boolean wait) {
    if (!hasHeardAll(wait)) {
      return;
    }
    List<List<String>> own = parse(said);
    List<List<String>> others = parse(heard);
    for (Term term : Term.values()) {
      for (int rank = 0; rank < own.size(); rank++) {
        String mine = own.get(rank).get(term.ordinal());
        String theirs = others.get(rank).get(term.counterpart().ordinal());
        if (!Contents.agree(mine, theirs)) {
          throw context.error(
              term.error,
              call,
              "on %s this rank %s %s at %s, but %s %s %s at %s"
                  .formatted(
                      Testimony.nameOf(context),
                      term.verb,
                      mine,
                      own.get(rank).getLast(),
                      name(rank),
                      term.counterpart().verb,
                      theirs,
                      others.get(rank).getLast()));
        }
      }
    }
  }

  private boolean hasHeardAll(boolean wait) {
    try {
      if (wait) {
        exchange.await();
      }
      return exchange.test().isPresent();
    } catch (ProcessFailedException | RevokedException fault) {
      // Ranks that repair may well differ. The collective itself tells the user of the fault.
      return false;
    }
  }

  private String name(int rank) {
    return isTarget(rank)
        ? (isInter() ? "remote rank " : "rank ") + (rank - forum.targetsStart)
        : "rank " + (rank - forum.context.rank + context.rank);
  }

  private static List<List<String>> parse(byte[] texts) {
    return IntStream.range(0, texts.length / BYTES)
        .mapToObj(rank -> new String(texts, rank * BYTES, BYTES, UTF_8).replace("\0", ""))
        .map(text -> List.of(text.split("\t", Term.values().length + 1)))
        .toList();
  }
}
