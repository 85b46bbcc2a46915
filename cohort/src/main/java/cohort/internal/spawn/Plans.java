package cohort.internal.spawn;

import cohort.Command;
import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import cohort.internal.job.launch.Binding;
import cohort.internal.job.launch.JavaCommand;
import cohort.internal.job.launch.JobPlan;
import cohort.internal.job.launch.Library;
import cohort.internal.job.launch.Program;
import cohort.internal.job.launch.ThisHost;
import cohort.internal.job.launch.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a {@link Command} and its hints into a plan, or says what is wrong with them. */
final class Plans {
  private static final int MOST_COPIES = 1 << 20;
  private static final int MOST_PER_HOST = 4096;

  private Plans() {}

  /** Of the universe's slots, {@code free} are not taken. */
  static JobPlan of(Command command, Library library, int universe, int free) {
    if (command.words().isEmpty() || command.words().getFirst().isEmpty()) {
      throw new MpiException(ErrorClass.ARG, "the command is empty");
    }
    if (command.copies() < 1 || command.copies() > MOST_COPIES) {
      throw new MpiException(
          ErrorClass.ARG,
          "%d copies were asked for, but it takes 1 to %d"
              .formatted(command.copies(), MOST_COPIES));
    }
    Optional<String> soft = command.hints().get("soft");
    int count = soft.isEmpty() ? command.copies() : softCount(soft.get(), command.copies(), free);
    List<JobPlan.Place> places =
        places(command.hints().get("host").orElse(JobPlan.THIS_HOST), count);
    try {
      return new JobPlan(
          List.of(program(command)), places, library.classPath(), universe, -1, Binding.NONE);
    } catch (IOException | IllegalArgumentException e) {
      throw new MpiException(ErrorClass.SPAWN, String.valueOf(e.getMessage()), e);
    }
  }

  /** The most of the allowed counts that fit the free slots, or else the fewest. Never 0. */
  static int softCount(String ranges, int asked, int free) {
    BitSet allowed = new BitSet();
    for (String range : ranges.split(",", -1)) {
      String[] parts = range.split(":", -1);
      long from = number(parts[0], "soft", ranges);
      long to = parts.length > 1 ? number(parts[1], "soft", ranges) : from;
      long step = parts.length > 2 ? number(parts[2], "soft", ranges) : 1;
      if (parts.length > 3 || step == 0 || (to - from) * step < 0) {
        throw badHint("soft", ranges, "counts and ranges, as in 2:10:2,7");
      }
      for (int count = 1; count <= asked; count++) {
        if (count >= Math.min(from, to)
            && count <= Math.max(from, to)
            && (count - from) % step == 0) {
          allowed.set(count);
        }
      }
    }
    if (allowed.isEmpty()) {
      throw new MpiException(
          ErrorClass.SPAWN,
          "the hint soft=%s allows no count from 1 to %d".formatted(ranges, asked));
    }
    int fitting = allowed.previousSetBit(Math.max(0, free));
    return fitting > 0 ? fitting : allowed.nextSetBit(0);
  }

  /** Each host in turn gets as many as it has slots, and then it starts again. */
  static List<JobPlan.Place> places(String hosts, int count) {
    List<String> slots = new ArrayList<>();
    for (String entry : hosts.split(",", -1)) {
      String[] parts = entry.strip().split(":", -1);
      // An IPv6 address has several colons, and no count.
      String name = parts.length == 2 ? parts[0].strip() : entry.strip();
      int share = parts.length == 2 ? number(parts[1], "host", hosts) : 1;
      if (share < 1 || name.isEmpty() || name.startsWith("-") || name.contains(" ")) {
        throw badHint("host", hosts, "hosts and their slots, as in a:2,b");
      }
      String host = name.equals(JobPlan.THIS_HOST) ? name : ThisHost.canonical(name);
      slots.addAll(Collections.nCopies(Math.min(share, Math.max(0, count - slots.size())), host));
    }
    List<JobPlan.Place> places = new ArrayList<>();
    Map<String, Integer> load = new HashMap<>();
    for (int rank = 0; rank < count; rank++) {
      String host = slots.get(rank % slots.size());
      int onHost = load.getOrDefault(host, 0) + 1;
      if (onHost > MOST_PER_HOST) {
        throw new MpiException(
            ErrorClass.SPAWN,
            host + " would run more than the limit of " + MOST_PER_HOST + " processes");
      }
      load.put(host, onHost);
      places.add(new JobPlan.Place(host, 0));
    }
    return places;
  }

  private static Program program(Command command) throws IOException {
    Info hints = command.hints();
    Path directory = Path.of(hints.get("wdir").orElse("")).toAbsolutePath();
    Map<String, String> variables = variables(hints.get("env").orElse(""));
    String path = ClassPaths.absolute(hints.get("path").orElse(""));
    if (!path.isEmpty()) {
      String usual = variables.getOrDefault("PATH", System.getenv().getOrDefault("PATH", ""));
      variables.put("PATH", ClassPaths.joined(path, usual));
    }
    if (!JavaCommand.matches(command.words())) {
      return new Program(command.words(), variables, directory.toString(), new byte[0]);
    }
    List<String> words = new ArrayList<>(command.words());
    words.addAll(1, Words.split(hints.get("jvm_options").orElse("")));
    JavaCommand java = JavaCommand.parse(words, Map.of("CLASSPATH", ""), directory);
    String classPath =
        ClassPaths.joined(ClassPaths.joined(java.classPath(), path), ClassPaths.own());
    return new Program(
        new JavaCommand(java.java(), java.options(), classPath, java.target()).words(),
        variables,
        directory.toString(),
        ClassPaths.classesInNoFile(java.target().isEmpty() ? "" : java.target().getFirst()));
  }

  private static Map<String, String> variables(String lines) {
    Map<String, String> variables = new HashMap<>();
    for (String line : lines.replace("\r\n", "\n").split("\n", -1)) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        variables.put(line.substring(0, equals).strip(), line.substring(equals + 1));
      } else if (!line.isBlank()) {
        throw badHint("env", line, "NAME=VALUE, one a line");
      }
    }
    return variables;
  }

  private static int number(String text, String hint, String whole) {
    try {
      return Integer.parseInt(text.strip());
    } catch (NumberFormatException e) {
      throw badHint(hint, whole, "written with whole numbers, which \"" + text + "\" is not");
    }
  }

  private static MpiException badHint(String hint, String value, String wanted) {
    return new MpiException(
        ErrorClass.INFO_VALUE,
        "the hint %s is \"%s\", but must be %s".formatted(hint, value, wanted));
  }
}
