package cohort.internal.io;

import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * One rank's failure in a collective call, kept until the ranks compare notes: a rank that left at
 * once would make the others hang. Thread-safe.
 */
final class Outcome {
  private volatile @Nullable MpiException failure;

  /** The outcome of one step. */
  static Outcome of(Runnable step) {
    Outcome outcome = new Outcome();
    outcome.attempt(step);
    return outcome;
  }

  /** Takes a step unless one has failed, and says whether all is still well. */
  boolean attempt(Runnable step) {
    if (failure == null) {
      try {
        step.run();
      } catch (RuntimeException | Error e) {
        failure = Faults.of(e);
      }
    }
    return failure == null;
  }

  @Nullable MpiException failure() {
    return failure;
  }

  boolean hasFailed() {
    return failure != null;
  }

  void check() {
    MpiException found = failure;
    if (found != null) {
      throw found;
    }
  }
}
