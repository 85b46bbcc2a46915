package cohort.internal.collective;

import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in a collective, as steps to take in order. Immutable, so any number of calls can
 * run it at once.
 */
final class Schedule {
  final Step[] steps;
  final long scratchBytes;

  /** On an intercommunicator, a context whose targets are this rank's own group. */
  final @Nullable Context group;

  Schedule(Step[] steps, long scratchBytes, @Nullable Context group) {
    this.steps = steps;
    this.scratchBytes = scratchBytes;
    this.group = group;
  }
}
