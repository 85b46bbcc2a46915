package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import java.time.Duration;

/** When a wait on a port gives up, if ever. */
final class Deadline {
  private static final String HINT = "timeout";
  private static final double NEVER_SECONDS = 1e9;

  private final long start = System.nanoTime();
  private final double seconds;

  private Deadline(double seconds) {
    this.seconds = Math.min(seconds, NEVER_SECONDS);
  }

  static Deadline of(Info hints) {
    String text = hints.get(HINT).orElse("Infinity");
    try {
      double seconds = Double.parseDouble(text);
      if (seconds >= 0) {
        return new Deadline(seconds);
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw new MpiException(
        ErrorClass.INFO_VALUE,
        "the hint timeout is \"" + text + "\", but must be 0 or more seconds");
  }

  static Deadline after(Duration time) {
    return new Deadline(time.toMillis() / 1e3);
  }

  long nanosLeft() {
    return Math.max(0, (long) (seconds * 1e9) - (System.nanoTime() - start));
  }

  /** As a socket takes it, where 0 would mean for ever. */
  int millisLeft() {
    return Math.clamp(Math.ceilDiv(nanosLeft(), 1_000_000), 1, Integer.MAX_VALUE);
  }

  MpiException expired(String what) {
    return new MpiException(ErrorClass.PORT, what + " within the timeout of " + seconds + " s");
  }
}
