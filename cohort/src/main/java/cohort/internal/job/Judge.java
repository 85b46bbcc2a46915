package cohort.internal.job;

import cohort.internal.job.Standing.State;
import java.util.Collection;
import java.util.Optional;

/** Says what is to become of a job in which nothing moves. Not thread-safe. */
public final class Judge {
  /** Carries a verdict out. */
  public interface Bailiff {
    void report(String text);

    /** Ends the job, which cannot go on. */
    void end(String text);

    /** Has every wait for a send that only the check holds up throw, with this report. */
    void failUnbufferedSends(String report);
  }

  private final Bailiff bailiff;

  /**
   * The last report, which a job that stirs and comes to rest at the same place does not repeat.
   */
  private String reported = "";

  public Judge(Bailiff bailiff) {
    this.bailiff = bailiff;
  }

  /**
   * Returns false if the verdict may be a harsher one once the processes are settled.
   *
   * @param standings of all processes, which have been still together
   * @param legend further lines of the report, each starting with a line break
   */
  public boolean rule(Collection<Standing> standings, String legend) {
    HangReport hang = new HangReport(standings);
    String report = hang + legend;
    Optional<String> doom = hang.doom();
    boolean timed = hang.has(State.TIMED);
    boolean hopeless = !timed && (doom.isPresent() || hang.has(State.UNBUFFERED));
    if (hopeless && standings.stream().allMatch(Standing::settled)) {
      doom.ifPresentOrElse(
          why -> bailiff.end("the job cannot go on: " + why + "\n" + report),
          () -> bailiff.failUnbufferedSends(report));
      return true;
    }
    if ((hang.has(State.WAITING) || hang.has(State.UNBUFFERED)) && !reported.equals(report)) {
      reported = report;
      bailiff.report(
          (timed ? "the job hangs, unless a timer sets it moving" : "the job hangs")
              + ": every rank is waiting, and no message is on its way\n"
              + report);
    }
    return !hopeless;
  }
}
