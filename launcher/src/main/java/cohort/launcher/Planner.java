package cohort.launcher;

import cohort.internal.job.launch.Binding;
import cohort.internal.job.launch.JavaCommand;
import cohort.internal.job.launch.JobPlan;
import cohort.internal.job.launch.JobPlan.Place;
import cohort.internal.job.launch.Program;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns mpirun's command line into a plan, or says what is wrong with it. */
final class Planner {
  private static final int MAX_PER_HOST = 4096;

  private final List<Segment> segments;
  private final Segment job;
  private final Map<String, String> environment;

  Planner(List<Segment> segments, Map<String, String> environment) {
    this.segments = segments;
    this.environment = environment;
    job = Segment.merge(segments);
  }

  JobPlan plan(String classPath) throws IOException {
    Hosts hosts = defaultHosts();
    List<Place> places = place(new Mapping(hosts, job));
    int size = places.size();
    int universe =
        job.number(Flag.UNIVERSE, size, Integer.MAX_VALUE, Math.max(size, hosts.totalSlots()));
    int inputRank =
        job.last(Flag.STDIN).orElse("").equals("none")
            ? -1
            : job.number(Flag.STDIN, 0, size - 1, 0);
    Binding binding = binding();
    SourceCompiler compiler = new SourceCompiler(classPath, environment);
    List<Program> programs = new ArrayList<>();
    for (Segment segment : segments) {
      programs.add(prepare(programOf(segment), compiler));
    }
    return new JobPlan(programs, places, classPath, universe, inputRank, binding);
  }

  private Program prepare(Program typed, SourceCompiler compiler) throws IOException {
    Api api = Api.of(job);
    Program program;
    try {
      program = compiler.compileIfSource(typed);
    } catch (UsageException e) {
      throw new UsageException(e.getMessage() + api.advice(e.toString()));
    }
    if (api == Api.OPENMPI || !JavaCommand.matches(program.command())) {
      return program;
    }
    Map<String, String> variables = new HashMap<>(environment);
    variables.putAll(program.environment());
    JavaCommand java =
        JavaCommand.parse(program.command(), variables, Path.of(program.directory()));
    return new Program(
        api.adapt(java).words(), program.environment(), program.directory(), program.jar());
  }

  private Hosts defaultHosts() {
    Hosts hosts = Hosts.namedBy(segments.getFirst());
    if (hosts.isEmpty()) {
      hosts = Hosts.allocatedIn(environment);
    }
    if (hosts.isEmpty()) {
      hosts.add(JobPlan.THIS_HOST, Runtime.getRuntime().availableProcessors());
    }
    return hosts;
  }

  private List<Place> place(Mapping shared) {
    List<Place> places = new ArrayList<>();
    Map<String, Integer> load = new HashMap<>();
    for (int app = 0; app < segments.size(); app++) {
      Segment segment = segments.get(app);
      Hosts own = app == 0 ? new Hosts() : Hosts.namedBy(segment);
      Mapping mapping = own.isEmpty() ? shared : new Mapping(own, job);
      int fallback = segments.size() == 1 || !own.isEmpty() ? mapping.slots() : 1;
      fallback = job.has(Flag.INFO) ? 1 : fallback;
      int count = segment.number(Flag.PROCESSES, 1, Hosts.MAX_PROCESSES - places.size(), fallback);
      for (int i = 0; i < count; i++) {
        String host = mapping.nextHost();
        places.add(new Place(host, app));
        load.put(host, load.getOrDefault(host, 0) + 1);
        if (load.get(host) > MAX_PER_HOST) {
          throw new UsageException(
              host + " would run more than the limit of " + MAX_PER_HOST + " processes");
        }
      }
    }
    return places;
  }

  private Binding binding() {
    String typed = job.last(Flag.BIND_TO).orElse("none");
    String name = typed.split(":", 2)[0].toUpperCase(Locale.ROOT);
    try {
      return name.equals("PACKAGE") ? Binding.SOCKET : Binding.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--bind-to is \""
              + typed
              + "\", but must be none, hwthread, core, l3cache, numa or socket");
    }
  }

  private Program programOf(Segment segment) {
    List<String> command =
        job.has(Flag.INFO) ? List.of("java", "cohort.internal.tools.Overview") : segment.command();
    if (command.isEmpty()) {
      throw new UsageException("no program to run; see mpirun --help");
    }
    Map<String, String> variables = new HashMap<>();
    putPairs(job.all(Flag.GLOBAL_VARIABLE), variables);
    putExports(segments.getFirst().all(Flag.EXPORT), variables);
    putExports(segment.all(Flag.EXPORT), variables);
    putPairs(segment.all(Flag.VARIABLE), variables);
    if (job.has(Flag.TRANSPORT)) {
      String transport = job.all(Flag.TRANSPORT).getLast();
      if (!transport.equals("auto") && !transport.equals("tcp")) {
        throw new UsageException("--transport is \"" + transport + "\", but must be auto or tcp");
      }
      variables.put(Setting.TRANSPORT.variable(), transport);
    }
    if (job.has(Flag.WITH_FT)) {
      variables.put(
          Setting.FAULT_TOLERANCE.variable(), faultTolerance(job.all(Flag.WITH_FT).getLast()));
    }
    if (job.has(Flag.INTERFACE)) {
      variables.put(Setting.INTERFACE.variable(), job.all(Flag.INTERFACE).getLast());
    }
    askForTools(variables);
    variables.keySet().forEach(Spelling::check);
    Path directory = Path.of(segment.last(Flag.DIRECTORY).orElse("")).toAbsolutePath();
    return new Program(command, variables, directory.toString(), new byte[0]);
  }

  private void askForTools(Map<String, String> variables) {
    if (job.has(Flag.CHECK)) {
      variables.put(Setting.CHECK.variable(), "true");
    }
    if (job.has(Flag.PROFILE)) {
      variables.put(Setting.PROFILE.variable(), "true");
    }
    if (job.has(Flag.TRACE)) {
      Path file = Path.of(job.all(Flag.TRACE).getLast()).toAbsolutePath();
      if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
        throw new UsageException(
            "--trace is " + file + ", but must be a file in a folder that exists");
      }
      if (file.toString().matches(".*\\.(java|jar|class)")) {
        throw new UsageException(
            "--trace would overwrite " + file + "; name the trace first, as in --trace run.json");
      }
      variables.put(Setting.TRACE.variable(), file.toString());
    }
  }

  /** Takes Open MPI's spellings. */
  private static String faultTolerance(String typed) {
    return switch (typed) {
      case "ulfm", "mpi", "yes" -> "ulfm";
      case "no" -> "no";
      default -> throw new UsageException("--with-ft is \"" + typed + "\", but must be ulfm or no");
    };
  }

  private static void putPairs(List<String> pairs, Map<String, String> variables) {
    for (int i = 0; i < pairs.size(); i += 2) {
      variables.put(requireName(pairs.get(i)), pairs.get(i + 1));
    }
  }

  private void putExports(List<String> exports, Map<String, String> variables) {
    for (String export : exports) {
      String[] parts = export.split("=", 2);
      String name = requireName(parts[0]);
      String value = parts.length == 2 ? parts[1] : environment.get(name);
      if (value == null) {
        System.err.println("mpirun: warning: -x names " + name + ", which is not set");
      } else {
        variables.put(name, value);
      }
    }
  }

  private static String requireName(String name) {
    if (name.isEmpty() || name.contains("=")) {
      throw new UsageException("\"" + name + "\" cannot be the name of a variable");
    }
    return name;
  }
}
