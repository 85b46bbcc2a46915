package cohort.launcher;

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
    if (args[0].equals("parent")) {
      runChildJvm();
    }
    Job job = Jobs.join(Settings.ofThisJvm());
    int rank = job.rank();
    List<String> cards = job.exchange("" + rank);
    switch (args[0]) {
      case "hello", "parent" -> System.out.println(rank + " of " + cards.size());
      case "facts" ->
          System.out.printf(
              "%d of %s, app %d, secret %s%n",
              rank, cards, job.appNumber(), HexFormat.of().formatHex(job.secret()));
      case "flags" -> System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
      case "hang" -> hang(rank);
      case "abort" -> {
        if (rank == 1) {
          job.abort(Integer.parseInt(args[1]), "out of cheese");
        }
      }
      case "halt" -> {
        if (rank == 1) {
          Runtime.getRuntime().halt(Integer.parseInt(args[1]));
        }
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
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
