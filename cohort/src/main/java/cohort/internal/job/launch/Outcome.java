package cohort.internal.job.launch;

/**
 * How a job ended.
 *
 * @param status the exit status for the launcher
 * @param reason what went wrong first, for the user; empty if nothing did
 */
public record Outcome(int status, String reason) {
  static final Outcome SUCCESS = new Outcome(0, "");

  /** On request, so there is nothing to tell. */
  static final Outcome KILLED = new Outcome(137, "");
}
