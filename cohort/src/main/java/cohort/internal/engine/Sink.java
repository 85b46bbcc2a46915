package cohort.internal.engine;

import cohort.internal.transport.Frame;

/** Where the fragments of an arriving message go. */
interface Sink {
  /** Takes the next fragment. */
  void take(Frame frame);

  /** No more will come, because the sender could not read its buffer. */
  void broken();
}
