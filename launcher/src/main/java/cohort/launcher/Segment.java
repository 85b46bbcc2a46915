package cohort.launcher;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The part of mpirun's command line between two colons: options, then a program's command. */
record Segment(Map<Flag, List<String>> options, List<String> command) {
  static List<Segment> parseAll(List<String> args) {
    List<Segment> segments = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= args.size(); end++) {
      if (end == args.size() || args.get(end).equals(":")) {
        segments.add(parse(args.subList(start, end)));
        start = end + 1;
      }
    }
    return segments;
  }

  /** The options of all segments together, for those that concern the whole job. */
  static Segment merge(List<Segment> segments) {
    Map<Flag, List<String>> options = new EnumMap<>(Flag.class);
    for (Segment segment : segments) {
      for (Flag flag : segment.options.keySet()) {
        List<String> values = new ArrayList<>(options.getOrDefault(flag, List.of()));
        values.addAll(segment.all(flag));
        options.put(flag, values);
      }
    }
    return new Segment(options, List.of());
  }

  private static Segment parse(List<String> args) {
    CommandSpec spec = CommandSpec.create();
    spec.parser().stopAtPositional(true).posixClusteredShortOptionsAllowed(false);
    spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
    spec.parser().allowOptionsAsOptionParameters(true);
    for (Flag flag : Flag.values()) {
      spec.addOption(flag.forParsing());
    }
    PositionalParamSpec words =
        PositionalParamSpec.builder().arity("0..*").type(String[].class).build();
    ParseResult result;
    try {
      result = new CommandLine(spec.addPositional(words)).parseArgs(args.toArray(new String[0]));
    } catch (ParameterException e) {
      throw new UsageException(e.getMessage() + "; see mpirun --help");
    }
    Map<Flag, List<String>> options = new EnumMap<>(Flag.class);
    for (Flag flag : Flag.values()) {
      OptionSpec option = result.matchedOption(flag.typed());
      if (option != null) {
        options.put(flag, option.originalStringValues());
      }
    }
    return new Segment(options, words.originalStringValues());
  }

  static String help() {
    CommandSpec spec = CommandSpec.create().name("mpirun");
    for (Flag flag : Flag.values()) {
      spec.addOption(flag.forHelp());
    }
    spec.parser().separator(" ");
    spec.usageMessage()
        .width(100)
        .longOptionsMaxWidth(26)
        .sortOptions(false)
        .customSynopsis("mpirun [OPTIONS] PROGRAM [ARGS] [: [OPTIONS] PROGRAM [ARGS]]...")
        .description(
            "Runs an MPI job. PROGRAM is a source file, a java command, or any other command:",
            "  mpirun -np 4 Pi.java",
            "  mpirun -np 4 java -cp out Main",
            "  mpirun -np 8 -H a:4,b:4 java -jar app.jar",
            "A java command gets Cohort's class path, and JVM flags that fit its share of the host.",
            "Every option may be written with one dash or two.",
            "");
    return new CommandLine(spec).getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  boolean has(Flag flag) {
    return options.containsKey(flag);
  }

  List<String> all(Flag flag) {
    return options.getOrDefault(flag, List.of());
  }

  /** The value that counts if an option is repeated. */
  Optional<String> last(Flag flag) {
    return has(flag) ? Optional.of(all(flag).getLast()) : Optional.empty();
  }

  int number(Flag flag, int least, int most, int fallback) {
    return has(flag)
        ? UsageException.requireNumber(flag.typed(), all(flag).getLast(), least, most)
        : fallback;
  }
}
