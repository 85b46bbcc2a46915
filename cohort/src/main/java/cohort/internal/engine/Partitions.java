package cohort.internal.engine;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.internal.data.Span;

/**
 * One side's buffer, cut into equal partitions. Each run of partitions that is marked ready travels
 * as two messages, under a context id that only this pair of requests uses: a label, and the data.
 * They arrive in order, so one start's runs never mix with the next one's.
 *
 * <pre>
 * label, in longs   | first partition | partitions in the run | partitions in all | bytes in each |
 * </pre>
 */
final class Partitions {
  static final int LABEL_TAG = 0;
  static final int DATA_TAG = 1;

  static final int FIRST = 0;
  static final int RUN = 1;
  static final int ALL = 2;
  static final int BYTES_EACH = 3;
  static final int LABEL_LONGS = 4;

  final Span data;
  final int count;
  final long bytesEach;

  Partitions(Context context, String call, Buf buf, int count) {
    if (count <= 0) {
      throw context.error(
          ErrorClass.ARG, call, "there are " + count + " partitions, but must be 1 or more");
    }
    if (buf.count() % count != 0) {
      throw context.error(
          ErrorClass.COUNT,
          call,
          "%d elements do not make %d equal partitions".formatted(buf.count(), count));
    }
    data = Span.of(buf);
    this.count = count;
    bytesEach = data.bytes() / count;
  }

  /** The user's handle on either side. */
  static class Request extends Persistent {
    private final Partitions partitions;

    Request(Operation operation, Partitions partitions) {
      super(operation);
      this.partitions = partitions;
    }

    /** Checks a call on one partition. */
    final void check(String call, int partition) {
      operation.checkNotFreed(call);
      if (partition < 0 || partition >= partitions.count) {
        throw operation.context.error(
            ErrorClass.ARG,
            call,
            "the partition is %d, but they are 0 to %d".formatted(partition, partitions.count - 1));
      }
      if (!partitions.data.isAccessible()) {
        throw operation.context.error(
            ErrorClass.BUFFER,
            call,
            "the buffer is confined to another thread; allocate it from Arena.ofShared()");
      }
    }

    @Override
    public final void cancel() {
      checkComplete("cancel");
      super.cancel();
    }

    @Override
    public final void free() {
      checkComplete("free");
      super.free();
    }

    private void checkComplete(String call) {
      if (!operation.isDone()) {
        throw operation.context.error(
            ErrorClass.REQUEST, call, "the partitioned request is under way; complete it first");
      }
    }
  }
}
