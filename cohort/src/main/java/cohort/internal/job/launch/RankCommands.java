package cohort.internal.job.launch;

import cohort.internal.job.Jobs;
import cohort.internal.job.Ticket;
import cohort.internal.settings.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out the command, directory and environment of each process on this host. */
final class RankCommands {
  private final Assignment assignment;
  private final JobPlan plan;
  private final List<Integer> ranks;
  private final List<String> domains;
  private final Map<Integer, Path> jars = new HashMap<>();

  RankCommands(Assignment assignment) throws IOException {
    this.assignment = assignment;
    plan = assignment.plan();
    ranks = assignment.ranks();
    try {
      domains = plan.binding() == Binding.NONE ? List.of() : plan.binding().domains();
    } catch (IOException e) {
      throw new IOException("cannot bind, as this system does not show " + e.getMessage(), e);
    }
  }

  /** Puts the programs' classes in temporary files, which the caller must remove. */
  void writeJars(List<Path> written) throws IOException {
    for (int app = 0; app < plan.programs().size(); app++) {
      byte[] jar = plan.programs().get(app).jar();
      if (jar.length > 0) {
        written.add(Files.createTempFile("cohort-", ".jar").toAbsolutePath());
        jars.put(app, Files.write(written.getLast(), jar));
      }
    }
  }

  ProcessBuilder of(int rank, int port) throws IOException {
    int app = plan.places().get(rank).appNumber();
    Program program = plan.programs().get(app);
    Path directory = Path.of(program.directory());
    if (!Files.isDirectory(directory)) {
      throw new IOException("the directory " + directory + " does not exist");
    }
    ProcessBuilder builder = new ProcessBuilder().directory(directory.toFile());
    Map<String, String> variables = builder.environment();
    Environment.restore(variables);
    variables.putAll(assignment.inherited());
    variables.putAll(program.environment());
    for (String ofAnOuterLauncher : Jobs.LAUNCHER_VARIABLES) {
      variables.remove(ofAnOuterLauncher);
    }
    variables.put("PWD", program.directory());
    int size = assignment.parents() > 0 ? 0 : plan.size();
    Ticket ticket = new Ticket(port, rank, size, app, plan.universeSize(), assignment.secret());
    variables.put(Ticket.VARIABLE, ticket.encode());
    variables.remove(Watchdog.KEEPER);
    variables.remove(Program.JAR_VARIABLE);
    if (jars.containsKey(app)) {
      variables.put(Program.JAR_VARIABLE, jars.get(app).toString());
    }
    tellWrapperScripts(rank, variables);

    List<String> command = new ArrayList<>();
    if (!domains.isEmpty()) {
      command.addAll(List.of("taskset", "-c", domains.get(ranks.indexOf(rank) % domains.size())));
      // A bound JVM sees only its own CPUs, and would take the host for crowded.
      int cores = Runtime.getRuntime().availableProcessors();
      variables.putIfAbsent(Setting.CORES.variable(), Integer.toString(cores));
    }
    if (JavaCommand.matches(program.command())) {
      String jar = jars.containsKey(app) ? File.pathSeparator + jars.get(app) : "";
      JavaCommand java = JavaCommand.parse(program.command(), variables, directory);
      boolean withParents = assignment.host().equals(JobPlan.THIS_HOST);
      int sharing = ranks.size() + (withParents ? assignment.parents() : 0);
      command.addAll(java.forRank(plan.classPath() + jar, sharing, variables).words());
    } else {
      command.add(locate(program.command().getFirst(), variables, directory));
      command.addAll(program.command().subList(1, program.command().size()));
    }
    return builder.command(command);
  }

  private void tellWrapperScripts(int rank, Map<String, String> variables) {
    variables.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
    variables.put("OMPI_COMM_WORLD_SIZE", Integer.toString(plan.size()));
    variables.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(ranks.indexOf(rank)));
    variables.put("OMPI_COMM_WORLD_LOCAL_SIZE", Integer.toString(ranks.size()));
    variables.put("PMI_RANK", Integer.toString(rank));
    variables.put("PMI_SIZE", Integer.toString(plan.size()));
    describePrograms(variables);
  }

  /** Open MPI's API shows these in INFO_ENV. Each program's ranks follow those of the last. */
  private void describePrograms(Map<String, String> variables) {
    int[] sizes = new int[plan.programs().size()];
    for (JobPlan.Place place : plan.places()) {
      sizes[place.appNumber()]++;
    }
    List<String> counts = new ArrayList<>();
    List<String> firstRanks = new ArrayList<>();
    for (int app = 0, first = 0; app < sizes.length; first += sizes[app++]) {
      counts.add(Integer.toString(sizes[app]));
      firstRanks.add(Integer.toString(first));
    }
    variables.put("OMPI_NUM_APP_CTX", Integer.toString(sizes.length));
    variables.put("OMPI_APP_CTX_NUM_PROCS", String.join(" ", counts));
    variables.put("OMPI_FIRST_RANKS", String.join(" ", firstRanks));
  }

  /** Searches the process's own PATH, which the JDK would not, and then its directory. */
  private static String locate(String name, Map<String, String> variables, Path directory)
      throws IOException {
    if (name.contains(File.separator)) {
      return name;
    }
    for (String folder :
        (variables.getOrDefault("PATH", "") + File.pathSeparator).split(File.pathSeparator, -1)) {
      Path candidate = directory.resolve(folder).resolve(name);
      if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
        return candidate.toString();
      }
    }
    throw new IOException(
        "no command \"" + name + "\" on PATH; to run a class, write: java -cp FOLDER " + name);
  }
}
