package cohort.launcher;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.internal.job.Job;
import cohort.internal.job.Jobs;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** The program that the tests launch. Its first argument says what to do. */
final class Probe {
  private Probe() {}

  public static void main(String[] args) throws Exception {
    if (args[0].equals("facts")) {
      printFacts(Jobs.join(Settings.ofThisJvm()));
      return;
    }
    if (args[0].equals("parent")) {
      runChildJvm();
    }
    Mpi.run(world -> act(world, args));
  }

  private static void act(Comm world, String[] args) throws IOException, InterruptedException {
    switch (args[0]) {
      case "hello", "parent" -> System.out.println(world.rank() + " of " + countByRing(world));
      case "flags" -> System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
      case "hang" -> hang(world.rank());
      default -> {
        countByRing(world); // So that peers can notice the failure for themselves.
        if (world.rank() == 1) {
          fail(world, args[0], Integer.parseInt(args[1]));
        }
        world.recv(Buf.of(new int[1]), 1, 0);
      }
    }
  }

  /** Passes each rank's number around until it comes home, and returns the steps that took. */
  private static int countByRing(Comm world) {
    int next = (world.rank() + 1) % world.size();
    int[] token = {world.rank()};
    int steps = 0;
    do {
      world.sendrecvReplace(Buf.of(token), next, 0, Comm.ANY_SOURCE, 0);
      steps++;
    } while (token[0] != world.rank());
    return steps;
  }

  private static void fail(Comm world, String how, int status) {
    switch (how) {
      case "abort" -> world.abort(status);
      case "exit" -> System.exit(status);
      case "halt" -> Runtime.getRuntime().halt(status);
      default -> throw new IllegalStateException("out of cheese");
    }
  }

  /** Shows what the runtime is told. */
  private static void printFacts(Job job) {
    List<String> cards = job.exchange("" + job.rank());
    String secret = HexFormat.of().formatHex(job.secret());
    System.out.println(
        job.rank() + " of " + cards + ", app " + job.appNumber() + ", secret " + secret);
    job.finish();
  }

  private static void hang(int rank) throws IOException, InterruptedException {
    Process child = new ProcessBuilder("sleep", "600").start();
    System.out.println("ready " + rank + " " + ProcessHandle.current().pid());
    child.waitFor();
  }

  private static void runChildJvm() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    new ProcessBuilder(java, "-XX:-UsePerfData", "-cp", classPath, Probe.class.getName(), "hello")
        .inheritIO()
        .start()
        .waitFor();
  }
}
