package cohort.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.CommConstructors;
import cohort.ErrorClass;
import cohort.NeighborCollectives;
import cohort.ObjectMessages;
import cohort.Op;
import cohort.Request;
import cohort.Topologies;
import cohort.WindowConstructors;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.engine.Context;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One comparison of what all ranks of a communicator have passed to their next collective call. */
final class Concord {
  private static final int BYTES = 512;
  private static final Pattern ROOTED =
      Pattern.compile("i?(bcast|gatherv?|scatterv?|reduce)(Init|Objects?)?");
  private static final Pattern SAME_DATA =
      Pattern.compile(
          "i?(bcast|reduce|allreduce|reduceScatter(Block)?|scan|exscan|alltoall)(Init)?");
  private static final Pattern SAME_SENT = Pattern.compile("i?(all)?gather(Init)?");
  private static final Pattern SAME_RECEIVED = Pattern.compile("i?scatter(Init)?");

  /** The fields of a description, in order, before the rank's name and its source line. */
  private static final List<String> WORDS =
      List.of("calls ", "has the root ", "has the operation ", "has ");

  private static final List<ErrorClass> ERRORS =
      List.of(ErrorClass.NOT_SAME, ErrorClass.ROOT, ErrorClass.OP, ErrorClass.TYPE);

  private final Context context;
  private final String call;
  private final List<String> own;
  private final byte[] all;
  private final Request exchange;

  /** Starts the comparison, on a context that only comparisons use. */
  Concord(Context context, Invocation invocation, String place) {
    this.context = context;
    call = invocation.name();
    own =
        List.of(
            call.replace("alltoallw", "alltoallv")
                .replace("Alltoallw", "Alltoallv")
                .replace("splitOptional", "split"),
            ROOTED.matcher(call).matches()
                ? invocation.all(Integer.class).getLast().toString()
                : Contents.ANY,
            invocation.all(Op.class).stream()
                .map(op -> op.isPredefined() ? op.toString() : "of a user")
                .findFirst()
                .orElse(Contents.ANY),
            data(invocation).map(buf -> Contents.types(buf, buf.bytes())).orElse(Contents.ANY),
            place);
    all = new byte[BYTES * context.members.size()];
    byte[] text = Arrays.copyOf(String.join("\t", own).getBytes(UTF_8), BYTES);
    exchange = CollectiveCalls.on(context).iallgather(Buf.of(text), Buf.of(all));
  }

  static boolean isCollective(Invocation call) {
    Class<?> chapter = call.chapter();
    String name = call.name();
    return chapter.isAssignableFrom(Collectives.class)
        || chapter == NeighborCollectives.class
        || chapter == WindowConstructors.class
        || (chapter == CommConstructors.class && !name.equals("createGroup"))
        || (chapter == Topologies.class && name.startsWith("create"))
        || (chapter == ObjectMessages.class && !name.matches("i?(send|recv).*"));
  }

  /** The buffer whose types must be the same on all ranks, if the call has one. */
  @SuppressWarnings("ReferenceEquality") // The marker is one object.
  private static Optional<Buf> data(Invocation call) {
    List<@Nullable Object> given = call.arguments();
    int buffers = call.all(Buf.class).size();
    if (SAME_DATA.matcher(call.name()).matches()) {
      return call.value()
          .or(
              () ->
                  call.all(Buf.class).stream()
                      .filter(buf -> buf != Collectives.IN_PLACE)
                      .findFirst());
    }
    boolean sent = SAME_SENT.matcher(call.name()).matches();
    boolean known =
        buffers > 0 && given.size() > 1 && (sent || SAME_RECEIVED.matcher(call.name()).matches());
    return known && given.get(sent ? 0 : 1) instanceof Buf buf && buf != Collectives.IN_PLACE
        ? Optional.of(buf)
        : Optional.empty();
  }

  /** Throws if the ranks differ. Unless it is to wait, it says nothing before all have called. */
  void verify(boolean wait) {
    if (wait) {
      exchange.await();
    } else if (exchange.test().isEmpty()) {
      return;
    }
    for (int field = 0; field < WORDS.size(); field++) {
      for (int rank = 0; rank < context.members.size(); rank++) {
        String[] other =
            new String(all, rank * BYTES, BYTES, UTF_8)
                .replace("\0", "")
                .split("\t", WORDS.size() + 1);
        if (!Contents.agree(own.get(field), other[field])) {
          String words = WORDS.get(field);
          throw context.error(
              ERRORS.get(field),
              call,
              "on %s this rank %s%s at %s, but rank %d %s%s at %s"
                  .formatted(
                      Testimony.nameOf(context),
                      words,
                      own.get(field),
                      own.getLast(),
                      rank,
                      words,
                      other[field],
                      other[WORDS.size()]));
        }
      }
    }
  }
}
