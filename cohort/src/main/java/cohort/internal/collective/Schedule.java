package cohort.internal.collective;

/**
 * One rank's part in a collective, as steps to take in order. Immutable, so any number of calls can
 * run it at once.
 */
final class Schedule {
  final Step[] steps;
  final long scratchBytes;

  Schedule(Step[] steps, long scratchBytes) {
    this.steps = steps;
    this.scratchBytes = scratchBytes;
  }
}
