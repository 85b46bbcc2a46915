package cohort.internal.tools;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The buffers of a point-to-point call. A side that is absent, or has no peer, has none. */
record Transfer(
    Context context, String call, @Nullable Buf sent, int dest, int tag, @Nullable Buf received) {
  /** Null for a call that moves no data, or has arguments that the library will refuse. */
  static @Nullable Transfer of(Context context, Invocation call) {
    List<Buf> buffers = call.all(Buf.class);
    List<Integer> numbers = call.all(Integer.class);
    if (buffers.isEmpty() || call.arguments().contains(null)) {
      return null;
    }
    boolean sends = call.name().contains("send");
    int dest = sends ? numbers.get(0) : Comm.PROC_NULL;
    int tag = sends ? numbers.get(1) : 0;
    if (tag < 0 || dest >= context.targets.size() || (dest < 0 && dest != Comm.PROC_NULL)) {
      return null;
    }
    boolean receives =
        call.name().contains("recv")
            && (numbers.isEmpty() || numbers.get(numbers.size() - 2) != Comm.PROC_NULL);
    return new Transfer(
        context,
        call.name(),
        dest < 0 ? null : buffers.getFirst(),
        dest,
        tag,
        receives ? buffers.getLast() : null);
  }

  /** Whether one of the two writes memory that the other uses. */
  boolean clashesWith(Transfer other) {
    return overlap(received, other.received)
        || overlap(received, other.sent)
        || overlap(sent, other.received);
  }

  private static boolean overlap(@Nullable Buf one, @Nullable Buf other) {
    return one != null && other != null && Contents.overlap(Span.of(one), Span.of(other));
  }

  String describe(Testimony names) {
    if (sent == null) {
      return call + " on " + Testimony.nameOf(context);
    }
    int rank = names.rankOf(context.targets.get(dest));
    return call
        + " to rank "
        + (rank < 0 ? dest : rank)
        + " with tag "
        + tag
        + " on "
        + Testimony.nameOf(context);
  }

  MpiException error(ErrorClass errorClass, String detail) {
    return context.error(errorClass, call, detail);
  }
}
