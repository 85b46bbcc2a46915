package cohort.internal.runtime;

import cohort.Comm;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.PointToPointCalls;

/** The class behind {@link Comm}. Each chapter's calls come from the layer that does their work. */
final class Communicator implements Comm, PointToPointCalls, CollectiveCalls {
  private final Context context;

  Communicator(Context context) {
    this.context = context;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public int rank() {
    context.checkUsable("rank");
    return context.rank;
  }

  @Override
  public int size() {
    context.checkUsable("size");
    return context.members.size();
  }

  @Override
  public Comm dup() {
    context.checkUsable("dup");
    return new Communicator(context.withId(context.nextId()));
  }

  @Override
  public void free() {
    context.checkUsable("free");
    context.free();
  }

  @Override
  public void close() {
    if (!context.isFreed()) {
      free();
    }
  }

  @Override
  public void abort(int status) {
    context.endpoint.engine.aborter.abort(status, "abort was called with status " + status);
  }
}
