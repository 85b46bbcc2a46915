package cohort.internal.collective;

import cohort.Collectives;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.engine.Context;

/** Turns the collective calls into operations on a context. */
public interface CollectiveCalls extends Collectives, MovingCalls, ReducingCalls {
  @Override
  Context context();

  /** The collectives of a context that no communicator stands for. */
  static Collectives on(Context context) {
    CollectiveCalls calls = () -> context;
    return calls;
  }

  @Override
  default void barrier() {
    WordCalls.barrier(context());
  }

  @Override
  default Request ibarrier() {
    return Call.nonblocking(context(), Collective.BARRIER).start();
  }

  @Override
  default PersistentRequest barrierInit() {
    return Call.persistent(context(), Collective.BARRIER).prepare();
  }
}
