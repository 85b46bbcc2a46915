package cohort.internal.rma;

import cohort.ErrorClass;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.RecoveryCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Watch;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * The end of a window on one rank, whose part and lock words stay in service until all ranks have
 * closed.
 *
 * @param wholeJob whether the window has every rank that its ranks could be waiting for
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Closing(Context context, Agent agent, Courier courier, Part[] parts, boolean wholeJob) {
  private static final long PROBE_NANOS = 500_000_000;
  private static final long NAP_NANOS = 100_000_000;

  /** Ranks that stay in the same waits for this many probes are taken to be deadlocked. */
  private static final int STILL_PROBES = 6;

  /** Outside the window, a rank that they wait for could be computing. */
  private static final int STILL_PROBES_OF_A_SUBSET = 1200;

  void run(boolean waits, boolean overUserMemory) {
    agent.closed = true;
    // A barrier would fail on a death, and end the service while survivors still need it.
    Operation everyone =
        context.endpoint.engine.deaths.areTolerated()
            ? RecoveryCalls.meetSurvivors(context)
            : (Operation) CollectiveCalls.on(context).ibarrier();
    Thread closer = Thread.currentThread();
    try {
      if (waits) {
        everyone.finish();
      } else if (overUserMemory) {
        everyone.whenDone(_ -> LockSupport.unpark(closer));
        awaitUnlessDeadlocked(everyone);
      }
    } finally {
      if (overUserMemory) {
        context.endpoint.lock();
        agent.memory.withdraw();
        context.endpoint.unlock();
      }
      // The barrier keeps the context's messages coming for as long as it runs.
      context.free();
      everyone.whenDone(_ -> release(context));
    }
  }

  /** The caller holds the endpoint's lock. */
  static void release(Context context) {
    context.endpoint.knocks.stopServing(context);
    Mappings.of(context.endpoint.engine).close(context.id);
  }

  private long probe(Part part, Operation everyone) {
    long[] answer = {Agent.MOVING};
    Errand probe = courier.question("close", part, answer, Orders.STILLNESS);
    // A rank that has seen everyone close answers no more.
    Watch.await(
        context.endpoint, () -> probe.isDone() || everyone.isDone(), Long.MAX_VALUE, NAP_NANOS);
    probe.stopWaiting();
    return answer[0];
  }

  private void awaitUnlessDeadlocked(Operation everyone) {
    long[] last = {};
    for (int still = 0; still < (wholeJob ? STILL_PROBES : STILL_PROBES_OF_A_SUBSET); ) {
      Watch.await(context.endpoint, everyone::isDone, PROBE_NANOS, NAP_NANOS);
      long[] now = new long[parts.length];
      boolean moving = false;
      for (int rank = 0; rank < parts.length && !moving && !everyone.isDone(); rank++) {
        now[rank] = probe(parts[rank], everyone);
        moving = now[rank] == Agent.MOVING;
      }
      if (everyone.isDone()) {
        everyone.finish();
        return;
      }
      still = !moving && Arrays.equals(now, last) ? still + 1 : 0;
      last = now;
    }
    throw context.error(
        ErrorClass.RMA_SYNC,
        "close",
        "the job seems deadlocked: the ranks that have not closed the window are all waiting in other calls");
  }
}
