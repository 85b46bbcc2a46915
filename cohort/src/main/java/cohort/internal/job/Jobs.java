package cohort.internal.job;

import cohort.internal.os.Ancestors;
import cohort.internal.settings.Settings;

/** Finds out what started this process. */
public final class Jobs {
  private Jobs() {}

  /**
   * Joins the job that this process was started in, or makes a job of one if no launcher started
   * it. A JVM that a launched JVM starts inherits the launcher's variables, yet is no rank.
   *
   * @throws IllegalStateException if a launcher started this process, but it cannot join
   */
  public static Job join(Settings settings) {
    String ticket = System.getenv(Ticket.VARIABLE);
    if (ticket == null || Ancestors.includeJvmWith(Ticket.VARIABLE, ticket)) {
      return new SoloJob();
    }
    return LaunchedJob.join(Ticket.decode(ticket));
  }

  /** Ends this process without running its shutdown hooks, which might wait for other ranks. */
  static void halt(int status) {
    System.out.flush();
    System.err.flush();
    Runtime.getRuntime().halt(exitStatus(status));
  }

  /** An exit status has eight bits, and a code such as 256 must not come out as success. */
  static int exitStatus(int code) {
    return code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
  }
}
