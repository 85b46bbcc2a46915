package cohort.internal.engine;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.PartitionedSend;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Sends {@link Partitions} as they are marked ready. Guarded by the endpoint's lock. */
final class PartitionSender extends Operation {
  private final Partitions whole;
  private final int dest;
  private final long contextId;
  private final BitSet marked = new BitSet();
  private final ArrayDeque<Run> spareRuns = new ArrayDeque<>(2);

  /** The partitions that are unmarked, or marked and still being read. */
  private int unsent;

  PartitionSender(Context context, Partitions whole, int dest, int tag) {
    super(context, "psendInit");
    this.whole = whole;
    this.dest = dest;
    contextId = context.nextPartitionedId(true, dest, tag);
  }

  @Override
  protected void begin() {
    confineIfNeeded(whole.data);
    marked.clear();
    unsent = whole.count;
  }

  /** Why these partitions cannot be marked, or null. */
  private @Nullable String refusal(int low, int high) {
    if (!isActive()) {
      return "the request has not been started";
    }
    int twice = marked.nextSetBit(low);
    return twice >= 0 && twice <= high ? markedTwice(twice) : null;
  }

  private static String markedTwice(int partition) {
    return "partition " + partition + " is marked ready twice in one start";
  }

  private void send(int low, int high) {
    marked.set(low, high + 1);
    Run run = spareRuns.pollLast();
    (run != null ? run : new Run()).start(low, high - low + 1);
  }

  /** Adjacent partitions on their way. */
  private final class Run implements Listener {
    private final long[] label = new long[Partitions.LABEL_LONGS];
    private final Send labelSend = newSend(Partitions.LABEL_TAG);
    private final Send dataSend = newSend(Partitions.DATA_TAG);
    private int running;

    Run() {
      label[Partitions.ALL] = whole.count;
      label[Partitions.BYTES_EACH] = whole.bytesEach;
      labelSend.data.set(Buf.of(label));
    }

    private Send newSend(int tag) {
      Send send = new Send(context, call);
      send.address(contextId, dest, tag, false);
      send.listener = this;
      send.promised = true;
      return send;
    }

    void start(int first, int count) {
      label[Partitions.FIRST] = first;
      label[Partitions.RUN] = count;
      long elements = whole.data.count() / whole.count;
      dataSend.data.setSlice(whole.data, first * elements, count * elements);
      running = 2;
      labelSend.startLocked();
      dataSend.startLocked();
    }

    @Override
    public void completed(Operation part) {
      inheritFailure(part);
      if (--running == 0) {
        spareRuns.addLast(this);
        unsent -= (int) label[Partitions.RUN];
        if (unsent == 0) {
          complete();
        }
      }
    }
  }

  final class Handle extends Partitions.Request implements PartitionedSend {
    Handle() {
      super(PartitionSender.this, whole);
    }

    @Override
    public void preadyRange(int low, int high) {
      check("pready", low);
      check("pready", high);
      if (high < low) {
        throw context.error(
            ErrorClass.ARG, "pready", "the range runs backwards, from " + low + " to " + high);
      }
      String refusal;
      endpoint.lock();
      try {
        refusal = refusal(low, high);
        if (refusal == null) {
          send(low, high);
        }
      } finally {
        endpoint.unlock();
      }
      throwIfRefused(refusal);
    }

    @Override
    public void preadyList(int... partitions) {
      int[] sorted = partitions.clone();
      Arrays.sort(sorted);
      for (int i = 0; i < sorted.length; i++) {
        check("pready", sorted[i]);
        throwIfRefused(i > 0 && sorted[i] == sorted[i - 1] ? markedTwice(sorted[i]) : null);
      }
      String refusal = null;
      endpoint.lock();
      try {
        for (int i = 0; i < sorted.length && refusal == null; i++) {
          refusal = refusal(sorted[i], sorted[i]);
        }
        for (int start = 0, end = 1; end <= sorted.length && refusal == null; end++) {
          if (end == sorted.length || sorted[end] != sorted[end - 1] + 1) {
            send(sorted[start], sorted[end - 1]);
            start = end;
          }
        }
      } finally {
        endpoint.unlock();
      }
      throwIfRefused(refusal);
    }

    private void throwIfRefused(@Nullable String refusal) {
      if (refusal != null) {
        throw context.error(ErrorClass.REQUEST, "pready", refusal);
      }
    }
  }
}
