package cohort.internal.tools;

import cohort.Buf;
import cohort.Comm;
import cohort.Message;
import cohort.ObjectMessages;
import cohort.Partitioned;
import cohort.PointToPoint;
import cohort.internal.engine.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sides of a point-to-point call. One that is absent, has no peer or moves an object has no
 * buffer.
 *
 * @param dest negative if nothing is sent
 * @param partitions 0 unless the call is partitioned
 */
record Transfer(
    Context context,
    String call,
    @Nullable Buf sent,
    int dest,
    int tag,
    boolean receives,
    @Nullable Buf received,
    int partitions) {
  /** Null for a call that moves no message, or has arguments that the library will refuse. */
  static @Nullable Transfer of(Context context, Invocation call) {
    boolean sends = call.name().contains("send");
    boolean receives = call.name().contains("recv");
    boolean objects = call.chapter() == ObjectMessages.class;
    boolean partitioned = call.chapter() == Partitioned.class;
    List<Buf> buffers = objects ? List.of() : call.all(Buf.class);
    boolean moves =
        objects
            ? sends || receives
            : (partitioned
                    || call.chapter() == PointToPoint.class
                    || call.chapter() == Message.class)
                && !buffers.isEmpty()
                && !call.arguments().contains(null);
    if (!moves) {
      return null;
    }
    // An object may be an integer too, and the number of partitions comes first.
    List<Integer> all = call.all(Integer.class);
    List<Integer> numbers = objects || partitioned ? all.subList(all.size() - 2, all.size()) : all;
    int dest = sends ? numbers.get(0) : Comm.PROC_NULL;
    int tag = sends ? numbers.get(1) : 0;
    if (tag < 0 || dest >= context.targets.size() || (dest < 0 && dest != Comm.PROC_NULL)) {
      return null;
    }
    receives &= numbers.isEmpty() || numbers.get(numbers.size() - 2) != Comm.PROC_NULL;
    return new Transfer(
        context,
        call.name(),
        dest < 0 || objects ? null : buffers.getFirst(),
        dest,
        tag,
        receives,
        receives && !objects ? buffers.getLast() : null,
        partitioned ? all.getFirst() : 0);
  }

  boolean sends() {
    return dest >= 0;
  }

  boolean isPartitioned() {
    return partitions > 0;
  }

  /** Messages match only within one space. */
  long space() {
    return isPartitioned() ? ~context.id : context.id;
  }

  /** Of the whole message. */
  Usage usage() {
    return Usage.of(sent, received);
  }

  Usage usage(int partition) {
    return Usage.of(slice(sent, partition), slice(received, partition));
  }

  private @Nullable Buf slice(@Nullable Buf whole, int partition) {
    long count = whole == null ? 0 : whole.count() / partitions;
    return whole == null ? null : whole.slice(partition * count, count);
  }

  String describe(Numbering numbering) {
    String on = " on " + Testimony.nameOf(context);
    if (!sends()) {
      return call + on;
    }
    int rank = numbering.rankOf(context.targets.get(dest));
    return call + " to rank " + (rank < 0 ? dest : rank) + " with tag " + tag + on;
  }
}
