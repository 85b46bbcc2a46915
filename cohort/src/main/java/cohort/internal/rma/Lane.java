package cohort.internal.rma;

import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One origin's errands to one target. They finish in order, so counts tell what is complete.
 * Guarded by the endpoint's lock; the counts can be read without it.
 */
final class Lane {
  /** An origin that never flushes waits here, so that neither end queues without bound. */
  private static final int MOST_UNDER_WAY = 128;

  final int target;
  private final Context context;
  private final List<Milestone> awaited = new ArrayList<>();
  private volatile long started;
  private volatile long finished;
  private volatile long lastUsingBuffers;
  private volatile @Nullable Errand failed;

  Lane(Context context, int target) {
    this.context = context;
    this.target = target;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of the lock writes.
  void started(Errand errand) {
    started++;
    if (errand.usesBuffers()) {
      lastUsingBuffers = started;
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  void finished(Errand errand) {
    Errand earlier = failed;
    if (errand.failure() != null && (earlier == null || !earlier.isUnreported())) {
      failed = errand;
    }
    finished++;
    if (!awaited.isEmpty()) {
      awaited.removeIf(Milestone::tryComplete);
    }
  }

  void makeRoom(String call) {
    if (started - finished >= MOST_UNDER_WAY) {
      await(call, started - MOST_UNDER_WAY / 2);
    }
  }

  /** Waits for the errands so far or, if {@code local}, for those that use the user's buffers. */
  void drain(String call, boolean local) {
    await(call, local ? lastUsingBuffers : started);
  }

  /** Throws the first failure that the user has not seen. */
  void report() {
    Errand errand = failed;
    if (errand != null) {
      failed = null;
      if (errand.isUnreported()) {
        errand.finish();
      }
    }
  }

  private void await(String call, long count) {
    if (finished < count) {
      new Milestone(call, count).launch().finish();
    }
  }

  private final class Milestone extends Operation {
    private final long count;

    Milestone(String call, long count) {
      super(Lane.this.context, call);
      this.count = count;
    }

    @Override
    protected void begin() {
      if (!tryComplete()) {
        awaited.add(this);
      }
    }

    boolean tryComplete() {
      boolean reached = finished >= count;
      if (reached) {
        complete();
      }
      return reached;
    }
  }
}
