package cohort.launcher;

import cohort.internal.job.launch.Environment;
import cohort.internal.job.launch.JobPlan;
import cohort.internal.job.launch.Outcome;
import cohort.internal.job.launch.RemoteShell;
import cohort.internal.job.launch.Supervisor;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The command behind bin/mpirun. */
public final class Mpirun {
  private static final int USAGE = 2;
  private static final int TIMED_OUT = 110;
  private static final int BROKEN_PIPE = 141;

  /** After a signal, how long the launcher waits for the job's end before its watchdog acts. */
  private static final int SIGNAL_MILLIS = 1_700;

  /** How long the ranks get to say where they are, before a timeout or a signal ends them. */
  private static final int TIMEOUT_REPORT_MILLIS = 3_000;

  private static final int SIGNAL_REPORT_MILLIS = 1_000;

  private Mpirun() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      launch("mpirun", Segment.parseAll(List.of(args)));
    } catch (UsageException | IllegalArgumentException e) {
      refuse("mpirun", e);
    }
  }

  /** Runs the job, and exits with its status. */
  static void launch(String command, List<Segment> segments) throws InterruptedException {
    try {
      System.exit(run(segments));
    } catch (UsageException | IllegalArgumentException | IOException e) {
      refuse(command, e);
    }
  }

  static void refuse(String command, Exception cause) {
    System.err.println(command + ": " + cause.getMessage());
    System.exit(USAGE);
  }

  private static int run(List<Segment> segments) throws IOException, InterruptedException {
    Segment options = Segment.merge(segments);
    if (options.has(Flag.HELP)) {
      System.out.print(Segment.help());
      return 0;
    }
    if (options.has(Flag.VERSION)) {
      System.out.println(Installation.describe("mpirun"));
      return 0;
    }
    int seconds = options.number(Flag.TIMEOUT, 0, Integer.MAX_VALUE, 0);
    RemoteShell shell = new RemoteShell(Settings.ofThisJvm(), Installation.agentCommand());
    JobPlan plan =
        new Planner(segments, Environment.ofUser()).plan(Installation.classPath(Api.of(options)));
    Console console = new Console(plan.places().size(), options);
    Supervisor supervisor = new Supervisor(plan, shell, console);
    if (seconds > 0) {
      Outcome late = new Outcome(TIMED_OUT, "the job ran past its --timeout of " + seconds + " s");
      CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS)
          .execute(() -> supervisor.stopWithReport(late, TIMEOUT_REPORT_MILLIS));
    }
    return supervise(supervisor, console);
  }

  private static int supervise(Supervisor supervisor, Console console) throws InterruptedException {
    CountDownLatch reported = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> onSignal(supervisor, reported)));
    try {
      Outcome outcome = supervisor.run();
      try {
        console.finish(outcome.reason());
      } catch (IOException nobodyReads) {
        return outcome.status() == 0 ? BROKEN_PIPE : outcome.status();
      }
      return outcome.status();
    } finally {
      reported.countDown();
    }
  }

  /** The JVM then exits with 128 plus the signal's number. */
  private static void onSignal(Supervisor supervisor, CountDownLatch reported) {
    if (reported.getCount() > 0) {
      supervisor.stopWithReport(
          new Outcome(1, "interrupted by a signal; the job was ended"), SIGNAL_REPORT_MILLIS);
    }
    try {
      boolean _ = reported.await(SIGNAL_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
