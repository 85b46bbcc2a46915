package cohort.launcher;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** The options of mpirun, under the names that users of Open MPI and MPICH know. */
enum Flag {
  PROCESSES("np n c", "N", "Processes to run. Default: one for each slot, or each core here."),
  HOSTS("H host hosts", "LIST", "Hosts and their slots, as in a:2,b:2."),
  HOSTFILE("f hostfile machinefile machinesfile", "FILE", "A host a line, as in: a slots=2"),
  PER_HOST("N ppn npernode", "N", "Processes on each host."),
  MAP_BY("map-by", "HOW", "slot (default), node, or ppr:N:node."),
  BIND_TO("bind-to", "WHAT", "none (default), hwthread, core, l3cache, numa or socket."),
  EXPORT("x", "NAME[=VALUE]", "Sets a variable. The others are passed on anyway."),
  VARIABLE("env", "NAME VALUE", "Sets a variable for one program."),
  GLOBAL_VARIABLE("genv", "NAME VALUE", "Sets a variable for all programs."),
  DIRECTORY("wdir wd", "DIR", "The program's working directory."),
  STDIN("stdin", "RANK", "Who reads standard input: a rank (default 0), or none."),
  TAG_OUTPUT("tag-output", "", "Starts each line with [1,RANK]<stdout>: or <stderr>:."),
  LABEL("l prepend-rank", "", "Starts each line with [RANK]."),
  OUTPUT_FOLDER("output-filename", "DIR", "Also writes DIR/1/rank.RANK/stdout and stderr."),
  TIMEOUT("timeout", "SECONDS", "Ends the job after this time, with status 110."),
  CHECK("check", "", "Turns mistakes that MPI leaves undefined into exceptions."),
  PROFILE("profile", "", "Prints time and bytes by call, and the spread between ranks."),
  TRACE("trace", "FILE", "Writes a timeline of all ranks, which Perfetto opens."),
  INFO("info", "", "Prints the settings, and which fast paths are active."),
  TRANSPORT("transport", "NAME", "auto (default), or tcp for TCP even within a host."),
  WITH_FT("with-ft", "ulfm", "Keeps the job alive when a process dies."),
  INTERFACE("iface", "NAME", "The network interface for TCP between hosts."),
  API("api", "NAME", "The package mpi: openmpi (default), or mpj for MPJ Express's."),
  UNIVERSE("usize", "N", "The universe size. Default: the number of slots."),
  IGNORED(
      "oversubscribe allow-run-as-root use-hwthread-cpus genvall",
      "",
      "Accepted, and always in effect."),
  MCA("mca gmca", "KEY VALUE", "Accepted and ignored."),
  HELP("h help", "", "Prints this text."),
  VERSION("V version", "", "Prints the version.");

  private static final List<String> HYDRAS = List.of("hosts", "genv", "genvall", "iface", "usize");

  private final String names;
  private final String parameters;
  private final String description;

  Flag(String names, String parameters, String description) {
    this.names = names;
    this.parameters = parameters;
    this.description = description;
  }

  /** The name for messages. */
  String typed() {
    return spellings().getFirst();
  }

  /** The option as the help shows it, with one spelling of each name. */
  OptionSpec forHelp() {
    return builder(spellings()).build();
  }

  /** The option as it is parsed, where a word may have one dash or two. */
  OptionSpec forParsing() {
    List<String> all = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      all.add("-" + name);
      all.add("--" + name);
    }
    return builder(all).build();
  }

  private List<String> spellings() {
    List<String> spellings = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      spellings.add(
          (this != API && (name.length() <= 3 || HYDRAS.contains(name)) ? "-" : "--") + name);
    }
    return spellings;
  }

  private OptionSpec.Builder builder(List<String> spellings) {
    OptionSpec.Builder option =
        OptionSpec.builder(spellings.toArray(new String[0])).description(description);
    if (parameters.isEmpty()) {
      return option.type(boolean.class);
    }
    option.type(String[].class).paramLabel(parameters).hideParamSyntax(true);
    return option.arity(parameters.contains(" ") ? "2" : "1");
  }
}
