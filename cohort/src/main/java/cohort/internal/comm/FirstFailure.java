package cohort.internal.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/** What went wrong on the lowest rank that failed in a step which all ranks took. */
public record FirstFailure(int rank, ErrorClass errorClass, String message) {
  /** Collective. Takes this rank's failure, if any, and returns null if no rank has one. */
  public static @Nullable FirstFailure among(Context context, @Nullable MpiException own) {
    Collectives all = CollectiveCalls.on(context);
    int size = context.members.size();
    int rank = all.allreduce(own == null ? size : context.rank, Op.MIN);
    if (rank == size) {
      return null;
    }
    byte[] text = own == null ? new byte[0] : String.valueOf(own.getMessage()).getBytes(UTF_8);
    int[] head = {own == null ? 0 : own.errorClass().code(), text.length};
    all.bcast(Buf.of(head), rank);
    text = rank == context.rank ? text : new byte[head[1]];
    all.bcast(Buf.of(text), rank);
    return new FirstFailure(
        rank, ErrorClass.ofCode(head[0]).orElse(ErrorClass.OTHER), new String(text, UTF_8));
  }
}
