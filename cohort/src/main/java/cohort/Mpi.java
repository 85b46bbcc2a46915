package cohort;

import cohort.internal.engine.Requests;
import cohort.internal.runtime.ThisProcess;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Where an MPI program starts. */
public final class Mpi {
  /** What one rank does. */
  @FunctionalInterface
  public interface Program {
    /** Whatever this throws ends the whole job. */
    void run(Comm world) throws Throwable;
  }

  private Mpi() {}

  /**
   * Runs this process's rank of the job that a launcher started, or else a job of one rank. If the
   * program throws, every process of the job ends and the stack trace is printed; a job of one rank
   * throws an {@link MpiException} with that cause instead.
   */
  public static void run(Program program) {
    ThisProcess.get().run(program);
  }

  /**
   * Runs a job of its own inside this JVM, with a thread for each rank, and returns when all have
   * returned. It needs no launcher. If a rank throws or aborts, the others are interrupted and
   * their MPI waits throw.
   *
   * @throws MpiException naming the first rank that failed, with what it threw as the cause
   */
  public static void runThreads(int ranks, Program program) {
    ThreadRanks.run(ranks, Settings.ofThisJvm(), program);
  }

  /**
   * Joins the job, for a program that cannot wrap its work in {@link #run} ({@code MPI_Init}). From
   * then on, an exception that escapes the calling thread ends the job.
   */
  public static Session init() {
    return ThisProcess.get().init();
  }

  static Optional<List<Status>> completeAll(
      String call, Request[] requests, boolean wait, boolean deactivate) {
    return Requests.completeAll(call, requests, wait, deactivate);
  }

  static List<Request.Completion> completeSome(
      String call, Request[] requests, int most, boolean wait, boolean deactivate) {
    return Requests.completeSome(call, requests, most, wait, deactivate);
  }
}
