package cohort.launcher;

import cohort.internal.job.launch.Environment;
import cohort.internal.job.launch.JavaCommand;
import cohort.internal.job.launch.Words;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Prints the command that bin/mpijava is to become. The script replaces itself with it, so that the
 * rank keeps the process id and the descriptors that its launcher gave out.
 */
public final class Mpijava {
  /** Under Open MPI and our own launcher, and under Hydra. */
  private static final List<String> LOCAL_SIZES =
      List.of("OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS");

  private Mpijava() {}

  public static void main(String[] args) {
    List<String> command = new ArrayList<>(List.of(args));
    Map<String, String> environment = Environment.ofUser();
    try {
      Api api = Api.OPENMPI;
      if (args.length > 1 && args[0].equals("--api")) {
        api = Api.named(args[1]);
        command.subList(0, 2).clear();
      }
      command.addFirst("java");
      JavaCommand java = JavaCommand.parse(command, environment, Path.of(""));
      Api used = ApiInUse.by(java).orElse(api);
      if (used != api) {
        System.err.println("mpijava: " + used.howToRun());
      }
      java =
          api.adapt(java)
              .forRank(Installation.classPath(api), ranksOnThisHost(environment), environment);
      Charset ofArguments = Charset.forName(System.getProperty("sun.jnu.encoding"));
      System.out.writeBytes(Words.quote(java.words()).getBytes(ofArguments));
      System.out.flush();
    } catch (IOException | UsageException e) {
      System.err.println("mpijava: " + e.getMessage());
      System.exit(2);
    }
  }

  static int ranksOnThisHost(Map<String, String> environment) {
    for (String variable : LOCAL_SIZES) {
      String count = environment.get(variable);
      if (count != null) {
        return UsageException.requireNumber(variable, count, 1, Hosts.MAX_PROCESSES);
      }
    }
    String tasks = environment.get("SLURM_STEP_TASKS_PER_NODE");
    if (tasks != null) {
      List<Integer> counts = SlurmAllocation.counts(tasks);
      String node = environment.getOrDefault("SLURM_NODEID", "0");
      return counts.get(UsageException.requireNumber("SLURM_NODEID", node, 0, counts.size() - 1));
    }
    return Math.ceilDiv(
        fluxCount(environment, "FLUX_JOB_SIZE"), fluxCount(environment, "FLUX_JOB_NNODES"));
  }

  private static int fluxCount(Map<String, String> environment, String variable) {
    String count = environment.getOrDefault(variable, "1");
    return UsageException.requireNumber(variable, count, 1, Integer.MAX_VALUE);
  }
}
