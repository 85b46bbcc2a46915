package cohort.internal.engine;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.PartitionedReceive;
import cohort.internal.data.Span;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Receives {@link Partitions}: reads a label, receives that run into its place, and goes on until
 * all the sender's partitions are accounted for. Guarded by the endpoint's lock.
 */
final class PartitionReceiver extends Task {
  private final Partitions whole;
  private final int from;
  private final int userTag;
  private final long contextId;
  private final long[] label = new long[Partitions.LABEL_LONGS];
  private final Receive labelReceive;

  /** For each of this side's partitions, the bytes that are in place. */
  private final long[] stored;

  private final ArrayDeque<Run> runs = new ArrayDeque<>(2);
  private final ArrayDeque<Run> spareRuns = new ArrayDeque<>(2);

  /** How many of the sender's partitions have been labelled, and whether that is all of them. */
  private long labelled;

  private boolean allLabelled;
  private boolean awaitsLabel;

  PartitionReceiver(Context context, Partitions whole, int source, int tag) {
    super(context, "precvInit");
    this.whole = whole;
    from = source;
    userTag = tag;
    stored = new long[whole.count];
    contextId = context.nextPartitionedId(false, source, tag);
    labelReceive = newReceive(Partitions.LABEL_TAG);
    labelReceive.data.set(Buf.of(label));
  }

  private Receive newReceive(int tag) {
    Receive receive = new Receive(context, call);
    receive.expect(contextId, from, tag);
    return receive;
  }

  @Override
  protected void rewind() {
    confineIfNeeded(whole.data);
    Arrays.fill(stored, 0);
    labelled = 0;
    awaitsLabel = false;
    allLabelled = from == Comm.PROC_NULL;
    setStatus(from, allLabelled ? Comm.ANY_TAG : userTag, allLabelled ? 0 : whole.data.bytes());
  }

  @Override
  protected boolean advance() {
    if (awaitsLabel) {
      awaitsLabel = false;
      allLabelled = labelReceive.failure() != null || startRun();
    }
    while (!runs.isEmpty() && runs.getFirst().settle()) {
      spareRuns.addLast(runs.removeFirst());
    }
    if (!allLabelled) {
      awaitsLabel = true;
      run(labelReceive);
      return false;
    }
    joinStragglers();
    return runs.isEmpty();
  }

  /** Acts on a label, and says whether it was the last. */
  private boolean startRun() {
    long each = label[Partitions.BYTES_EACH];
    long sent = label[Partitions.ALL] * each;
    long room = whole.data.bytes();
    if (sent != room) {
      fail(
          sent > room ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
          "rank %d sends %d bytes, but this buffer holds %d; they must be equal"
              .formatted(from, sent, room),
          null);
    }
    Run run = spareRuns.isEmpty() ? new Run() : spareRuns.removeLast();
    // After a failure the data is still taken, and dropped, so that the sender does not hang.
    run.aim(label[Partitions.FIRST] * each, failure() == null ? label[Partitions.RUN] * each : 0);
    runs.addLast(run);
    runBehind(run.receive);
    labelled += label[Partitions.RUN];
    return labelled == label[Partitions.ALL];
  }

  private boolean hasArrived(int partition) {
    endpoint.lock();
    try {
      if (stored[partition] < whole.bytesEach) {
        for (Run run : runs) {
          run.settle();
        }
      }
      return whole.bytesEach > 0 && stored[partition] == whole.bytesEach;
    } finally {
      endpoint.unlock();
    }
  }

  /** Adjacent partitions of the sender's, on their way to a range of the buffer's packed bytes. */
  private final class Run {
    final Receive receive = newReceive(Partitions.DATA_TAG);
    private long position;
    private long length;

    /** Whether the range starts or ends inside an element, and so is received apart and copied. */
    private boolean apart;

    void aim(long position, long length) {
      this.position = position;
      this.length = length;
      long element = whole.data.plan().size();
      apart = length > 0 && (position % element != 0 || length % element != 0);
      if (apart) {
        Copies.allocate(receive.data, length);
      } else if (length > 0) {
        receive.data.setSlice(whole.data, position / element, length / element);
      }
    }

    /** Says whether the receive is complete, and the first time counts its bytes as in place. */
    boolean settle() {
      if (!receive.isDone()) {
        return false;
      }
      try {
        if (receive.failure() == null && length > 0) {
          store();
        }
      } catch (IllegalStateException closed) {
        failUnreadable(closed);
      }
      length = 0;
      receive.data.clear();
      return true;
    }

    private void store() {
      if (apart) {
        Span.copy(receive.data, 0, whole.data, position, length);
      }
      for (long at = position, end = position + length; at < end; ) {
        int partition = (int) (at / whole.bytesEach);
        long next = Math.min(end, (partition + 1) * whole.bytesEach);
        stored[partition] += next - at;
        at = next;
      }
    }
  }

  final class Handle extends Partitions.Request implements PartitionedReceive {
    Handle() {
      super(PartitionReceiver.this, whole);
    }

    @Override
    public boolean parrived(int partition) {
      check("parrived", partition);
      return !isActive() || hasArrived(partition) || peek().isPresent() || hasArrived(partition);
    }
  }
}
