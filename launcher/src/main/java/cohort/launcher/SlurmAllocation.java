package cohort.launcher;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Slurm's compressed lists: nodes as {@code n[01-03,07],gpu1}, tasks as {@code 2(x4),1}. */
final class SlurmAllocation {
  private static final String NODES = "SLURM_JOB_NODELIST";
  private static final String TASKS = "SLURM_TASKS_PER_NODE";
  private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[]*])");
  private static final Pattern BRACKETS = Pattern.compile("\\[([^]]*)]");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*");
  private static final Pattern REPEATED = Pattern.compile("(.*)\\(x(.*)\\)");

  private SlurmAllocation() {}

  static Hosts parse(String nodeList, String tasksPerNode) {
    List<String> names = new ArrayList<>();
    for (String pattern : COMMA_OUTSIDE_BRACKETS.split(nodeList, -1)) {
      expand(pattern, names);
    }
    List<Integer> counts =
        tasksPerNode.isEmpty() ? Collections.nCopies(names.size(), 1) : counts(tasksPerNode);
    if (counts.size() != names.size()) {
      throw new UsageException(
          "%s has %d nodes, but %s has %d".formatted(NODES, names.size(), TASKS, counts.size()));
    }
    Hosts hosts = new Hosts();
    for (int i = 0; i < names.size(); i++) {
      hosts.add(names.get(i), counts.get(i));
    }
    return hosts;
  }

  private static void expand(String pattern, List<String> names) {
    Matcher brackets = BRACKETS.matcher(pattern);
    if (!brackets.find()) {
      if (!NAME.matcher(pattern).matches()) {
        throw new UsageException(NODES + " holds \"" + pattern + "\", which is no host name");
      }
      names.add(pattern);
      requireFew(names, NODES);
      return;
    }
    for (String text : brackets.group(1).split(",", -1)) {
      Matcher range = RANGE.matcher(text);
      if (!range.matches()) {
        throw new UsageException(NODES + " holds \"" + text + "\", which is no range");
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      for (int number = first; number <= last; number++) {
        String digits = Integer.toString(number);
        String padded = "0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits;
        expand(
            pattern.substring(0, brackets.start()) + padded + pattern.substring(brackets.end()),
            names);
      }
    }
  }

  static List<Integer> counts(String tasksPerNode) {
    List<Integer> counts = new ArrayList<>();
    for (String text : tasksPerNode.split(",", -1)) {
      Matcher repeated = REPEATED.matcher(text);
      counts.addAll(
          repeated.matches()
              ? Collections.nCopies(count(repeated.group(2)), count(repeated.group(1)))
              : List.of(count(text)));
      requireFew(counts, TASKS);
    }
    return counts;
  }

  private static int count(String text) {
    return UsageException.requireNumber("a count in " + TASKS, text, 1, Hosts.MAX_PROCESSES);
  }

  private static void requireFew(List<?> nodes, String variable) {
    if (nodes.size() > Hosts.MAX_PROCESSES) {
      throw new UsageException(
          variable + " has more than the limit of " + Hosts.MAX_PROCESSES + " nodes");
    }
  }
}
