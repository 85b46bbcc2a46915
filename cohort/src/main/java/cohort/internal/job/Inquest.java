package cohort.internal.job;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Decides from the processes' word whether their job hangs. Each speaks up when it has been still
 * for long. Once all have, a roll call asks each to search its links again. If all are still in the
 * same spell after that, nothing was on its way, and a stopped process simply never answers. It has
 * no thread and no clock. Thread-safe.
 */
public final class Inquest {
  /** Whoever runs the job. */
  public interface Court extends Judge.Bailiff {
    /** Asks every process for its standing. */
    void callRoll(int round);
  }

  /** A process, as the court reaches it. */
  public interface Witness {
    void hearRollCall(int round);

    /** See {@link Judge.Bailiff#failUnbufferedSends}. */
    void failUnbufferedSends(String report);
  }

  private final int processes;
  private final Court court;
  private final Judge judge;
  private final Map<Integer, Standing> still = new TreeMap<>();
  private final Map<Integer, Standing> lastWords = new TreeMap<>();
  private final BitSet answered = new BitSet();
  private int round = Standing.UNASKED;

  public Inquest(int processes, Court court) {
    this.processes = processes;
    this.court = court;
    judge = new Judge(court);
  }

  public synchronized void hear(Standing standing) {
    int process = standing.process();
    if (standing.round() == Standing.AT_ONCE) {
      lastWords.putIfAbsent(process, standing);
      notifyAll();
      return;
    }
    Standing before =
        standing.spell() == Standing.MOVING ? still.remove(process) : still.put(process, standing);
    boolean same = before != null && before.spell() == standing.spell();
    if (!same || standing.round() == Standing.UNASKED) {
      round++;
      answered.clear();
      if (still.size() == processes) {
        court.callRoll(round);
      }
    } else if (standing.round() == round) {
      answered.set(process);
      if (answered.cardinality() == processes) {
        judge.rule(still.values(), "");
      }
    }
  }

  /** Before the job is ended from outside: asks where everyone is, and waits for a limited time. */
  public synchronized void takeLastWords(long millis) throws InterruptedException {
    court.callRoll(Standing.AT_ONCE);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    while (lastWords.size() < processes && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /** The report from the last words, starting with a line break; empty if there were none. */
  public synchronized String lastWords() {
    if (lastWords.isEmpty()) {
      return "";
    }
    BitSet silent = new BitSet();
    silent.set(0, processes);
    lastWords.keySet().forEach(silent::clear);
    return "\n"
        + new HangReport(lastWords.values())
        + (silent.isEmpty() ? "" : "\n  " + HangReport.name(silent) + ": no answer");
  }
}
