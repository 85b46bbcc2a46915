package cohort.internal.job.launch;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The dead of a job that goes on without them, and what the job then comes to. */
final class Casualties {
  final BitSet dead = new BitSet();

  /** Those declared dead while they may still run. The job does not wait for their exit. */
  final BitSet unreachable = new BitSet();

  /** The replacements that never became part of the job. */
  final BitSet unlisted = new BitSet();

  private final TreeMap<Integer, Outcome> deaths = new TreeMap<>();
  private final TreeMap<Integer, Outcome> failedSurvivors = new TreeMap<>();

  /** A later account, such as the exit status, replaces an earlier one. */
  void died(int rank, Outcome how) {
    dead.set(rank);
    deaths.put(rank, how);
  }

  @Nullable Outcome deathOf(int rank) {
    return deaths.get(rank);
  }

  void failedAfterFinalizing(int rank, Outcome how) {
    failedSurvivors.put(rank, how);
  }

  /** Names the dead. The status is that of an abort, or of the lowest survivor that failed. */
  Outcome outcome(Outcome fatal, int size) {
    List<String> reasons = new ArrayList<>();
    for (Map.Entry<Integer, Outcome> death : deaths.entrySet()) {
      if (!unlisted.get(death.getKey())) {
        reasons.add(death.getValue().reason());
      }
    }
    Map.Entry<Integer, Outcome> lowest = failedSurvivors.firstEntry();
    Outcome verdict = fatal;
    if (fatal.status() == 0 && lowest != null) {
      verdict = lowest.getValue();
    } else if (fatal.status() == 0 && deaths.size() == size) {
      verdict = new Outcome(deaths.firstEntry().getValue().status(), "no process survived");
    }
    if (!verdict.reason().isEmpty()) {
      reasons.add(verdict.reason());
    }
    return new Outcome(verdict.status(), String.join("; ", reasons));
  }
}
