package cohort.internal.job.launch;

import cohort.internal.settings.Setting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What to run, and where.
 *
 * @param places by rank
 * @param classPath Cohort's jars, which every host must have under the same names
 * @param inputRank who reads the launcher's standard input, or -1
 */
public record JobPlan(
    List<Program> programs,
    List<Place> places,
    String classPath,
    int universeSize,
    int inputRank,
    Binding binding)
    implements Serializable {

  /** The host that the supervisor runs on. */
  public static final String THIS_HOST = "localhost";

  /** Where a process runs, and which of the programs. */
  public record Place(String host, int appNumber) implements Serializable {}

  /** This plan with some more variables, which its programs' own override. */
  public JobPlan inheriting(Map<String, String> variables) {
    List<Program> heirs = new ArrayList<>();
    for (Program program : programs) {
      Map<String, String> all = new HashMap<>(variables);
      all.putAll(program.environment());
      heirs.add(new Program(program.command(), all, program.directory(), program.jar()));
    }
    return new JobPlan(heirs, places, classPath, universeSize, inputRank, binding);
  }

  int size() {
    return places.size();
  }

  boolean toleratesDeaths() {
    return !programs.isEmpty()
        && "ulfm".equals(programs.getFirst().environment().get(Setting.FAULT_TOLERANCE.variable()));
  }

  String hostOf(int rank) {
    return places.get(rank).host();
  }

  List<Integer> ranksOn(String host) {
    List<Integer> ranks = new ArrayList<>();
    for (int rank = 0; rank < size(); rank++) {
      if (hostOf(rank).equals(host)) {
        ranks.add(rank);
      }
    }
    return ranks;
  }
}
