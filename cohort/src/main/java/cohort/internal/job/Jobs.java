package cohort.internal.job;

import cohort.internal.os.Ancestors;
import cohort.internal.settings.Settings;
import java.util.List;

/** Finds out what started this process. */
public final class Jobs {
  /**
   * Each ties a process to a launcher. Ours removes the others', so if one is set, it is nearer.
   */
  public static final List<String> LAUNCHER_VARIABLES =
      List.of(ForeignJob.PMI_FD, ForeignJob.PMI_PORT, ForeignJob.PMIX_RANK, Ticket.VARIABLE);

  /** Each says how many processes were started together. A batch script has none of them. */
  private static final List<String> SIZE_VARIABLES =
      List.of(
          "OMPI_COMM_WORLD_SIZE",
          "PMI_SIZE",
          "SLURM_STEP_NUM_TASKS",
          "FLUX_JOB_SIZE",
          "MV2_COMM_WORLD_SIZE",
          "PALS_LOCAL_SIZE");

  private static final int KILL_MILLIS = 1_500;

  private Jobs() {}

  /**
   * Joins the job that this process was started in, or makes a job of one if no launcher started
   * it. A JVM that a launched JVM starts inherits the launcher's variables, yet is no rank.
   *
   * @throws IllegalStateException if a launcher started this process, but it cannot join
   */
  public static Job join(Settings settings) {
    for (String variable : LAUNCHER_VARIABLES) {
      String value = System.getenv(variable);
      if (value == null) {
        continue;
      }
      if (Ancestors.includeJvmWith(variable, value)) {
        return new SoloJob();
      }
      return variable.equals(Ticket.VARIABLE)
          ? LaunchedJob.join(Ticket.decode(value))
          : ForeignJob.join(variable, value, settings);
    }
    refuseIfOneOfMany();
    return new SoloJob();
  }

  private static void refuseIfOneOfMany() {
    for (String variable : SIZE_VARIABLES) {
      String size = System.getenv(variable);
      if (size != null && !size.equals("1") && !Ancestors.includeJvmWith(variable, size)) {
        throw new IllegalStateException(
            "this process is one of "
                + size
                + " (says "
                + variable
                + "), but its launcher gave it no way to find the others."
                + " Start it with Cohort's mpirun, srun --mpi=pmi2, or the mpiexec of MPICH or Open MPI;"
                + " or unset that variable to run it as a job of one");
      }
    }
  }

  /** Stays alive meanwhile, so that no peer takes this process's death for the job's failure. */
  static void awaitKill() {
    pause(KILL_MILLIS);
  }

  static void pause(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends this process without running its shutdown hooks, which might wait for other ranks. */
  static void halt(int status) {
    System.out.flush();
    System.err.flush();
    Runtime.getRuntime().halt(exitStatus(status));
  }

  /** An exit status has eight bits, and a code such as 256 must not come out as success. */
  static int exitStatus(int code) {
    return code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
  }
}
