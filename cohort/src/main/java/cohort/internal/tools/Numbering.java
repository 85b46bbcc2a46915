package cohort.internal.tools;

import cohort.internal.engine.Engine;
import cohort.internal.job.HangReport;
import cohort.internal.job.Job;
import cohort.internal.job.Standing;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers the ranks of some jobs, one job after the other. The first keeps its world's numbers. */
record Numbering(List<Party> parties) implements Serializable {
  /** One job. */
  record Party(long job, int processes, int ranksPerProcess, boolean spawned)
      implements Serializable {
    int ranks() {
      return processes * ranksPerProcess;
    }

    List<ProcessId> members() {
      return IntStream.range(0, processes).mapToObj(rank -> new ProcessId(job, rank)).toList();
    }
  }

  /** Of just the engine's own job. */
  static Numbering of(Engine engine, Job job, int ranksPerProcess) {
    return new Numbering(
        List.of(new Party(engine.process.job(), job.size(), ranksPerProcess, job.hasParent())));
  }

  /** An added endpoint counts as its process's rank, if the process has only one. */
  int rankOf(EndpointId id) {
    int first = 0;
    for (Party party : parties) {
      int index = party.ranksPerProcess == 1 ? 0 : id.address().index();
      if (party.job == id.process().job() && index < party.ranksPerProcess) {
        return first + id.process().rank() * party.ranksPerProcess + index;
      }
      first += party.ranks();
    }
    return Standing.NO_RANK;
  }

  /** A line for each job but the first, each starting with a line break. */
  String legend() {
    StringBuilder lines = new StringBuilder();
    int first = parties.getFirst().ranks();
    for (Party party : parties.subList(1, parties.size())) {
      lines.append(
          "\n  %s here: %s of a %s job"
              .formatted(
                  range(first, party.ranks()),
                  range(0, party.ranks()),
                  party.spawned ? "spawned" : "connected"));
      first += party.ranks();
    }
    return lines.toString();
  }

  private static String range(int first, int count) {
    BitSet ranks = new BitSet();
    ranks.set(first, first + count);
    return HangReport.name(ranks);
  }
}
