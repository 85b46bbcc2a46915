package cohort.internal.comm;

import cohort.internal.engine.Context;

/** What the interfaces that implement this layer's chapters need from their communicator. */
public interface HandleCalls {
  CommHandle handle();

  Context context();
}
