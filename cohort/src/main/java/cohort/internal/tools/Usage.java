package cohort.internal.tools;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.FileTransfers;
import cohort.Op;
import cohort.Parts;
import cohort.WindowAccess;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The user's memory that a call reads, and that it writes. */
record Usage(List<Buf> read, List<Buf> written) {
  static final Usage NONE = new Usage(List.of(), List.of());

  /** Each is a {@link Buf}, {@link Parts}, an array of primitives, or else stands for no memory. */
  static Usage of(@Nullable Object read, @Nullable Object written) {
    return new Usage(buffers(read), buffers(written));
  }

  @SuppressWarnings("ReferenceEquality") // The marker is one object.
  private static List<Buf> buffers(@Nullable Object data) {
    return switch (data) {
      case Buf buf when buf != Collectives.IN_PLACE -> List.of(buf);
      case Parts parts -> IntStream.range(0, parts.size()).mapToObj(parts::get).toList();
      case byte[] array -> List.of(Buf.of(array));
      case short[] array -> List.of(Buf.of(array));
      case char[] array -> List.of(Buf.of(array));
      case int[] array -> List.of(Buf.of(array));
      case long[] array -> List.of(Buf.of(array));
      case float[] array -> List.of(Buf.of(array));
      case double[] array -> List.of(Buf.of(array));
      case null, default -> List.of();
    };
  }

  /** Of a call on a window or a file. */
  static Usage ofAccess(Invocation call) {
    List<Buf> buffers = call.all(Buf.class);
    String name = call.name();
    if (buffers.isEmpty()) {
      return NONE;
    } else if (call.chapter() == FileTransfers.class) {
      return name.contains("read") ? new Usage(List.of(), buffers) : new Usage(buffers, List.of());
    } else if (call.chapter() != WindowAccess.class
        || call.all(Integer.class).getFirst() == Comm.PROC_NULL) {
      return NONE;
    }
    int inputs = name.matches("r?(put|accumulate)") ? buffers.size() : buffers.size() - 1;
    return new Usage(
        call.all(Op.class).contains(Op.NO_OP) ? List.of() : buffers.subList(0, inputs),
        buffers.subList(inputs, buffers.size()));
  }

  boolean isEmpty() {
    return read.isEmpty() && written.isEmpty();
  }
}
