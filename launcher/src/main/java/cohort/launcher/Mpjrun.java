package cohort.launcher;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The command behind bin/mpjrun.sh and lib/starter.jar: MPJ Express's options, as mpirun's. */
public final class Mpjrun {
  private static final String HELP =
      """
      Usage: mpjrun.sh [OPTIONS] [JAVA OPTIONS] CLASS|FILE.java|-jar FILE [ARGS]
      Runs a program that is written for MPJ Express. No daemons are needed.
        -np N               Processes to run. Default: 1.
        -dev DEVICE         multicore (default) runs here. niodev, hybdev, mxdev and native
                            run on the hosts of the machines file, over ssh.
        -machinesfile FILE  A host a line. Default: machines.
        -wdir DIR           The program's working directory.
        -cp PATH            The class path, to which the working directory is added.
        -dport, -psl, -mxboardnum N, and -src: accepted and ignored.
      For more options, use mpirun --api mpj.
      """;

  private final Map<Flag, List<String>> options = new EnumMap<>(Flag.class);
  private final List<String> command = new ArrayList<>(List.of("java"));
  private final Deque<String> rest;
  private String classPath = System.getenv().getOrDefault("CLASSPATH", ".");
  private String device = "multicore";

  private Mpjrun(List<String> args) {
    rest = new ArrayDeque<>(args);
  }

  public static void main(String[] args) throws InterruptedException {
    if (args.length == 0 || List.of("-h", "-help", "--help").contains(args[0])) {
      System.out.print(HELP);
    } else if (List.of("-V", "--version").contains(args[0])) {
      System.out.println(Installation.describe("mpjrun.sh"));
    } else {
      try {
        Mpirun.launch("mpjrun", List.of(translate(List.of(args))));
      } catch (UsageException e) {
        Mpirun.refuse("mpjrun", e);
      }
    }
  }

  static Segment translate(List<String> args) {
    return new Mpjrun(args).segment();
  }

  private Segment segment() {
    options.put(Flag.API, List.of("mpj"));
    options.put(Flag.PROCESSES, List.of("1"));
    while (!rest.isEmpty() && rest.element().startsWith("-")) {
      read(rest.remove());
    }
    if (rest.isEmpty()) {
      throw new UsageException("no program to run; see mpjrun.sh -h");
    }
    chooseHosts();
    command.addAll(List.of("-cp", classPath + File.pathSeparator + "."));
    if (rest.element().endsWith(".jar")) {
      command.add("-jar");
    }
    command.addAll(rest);
    return new Segment(options, command);
  }

  private void read(String option) {
    switch (option) {
      case "-np" -> options.put(Flag.PROCESSES, List.of(valueOf(option)));
      case "-machinesfile" -> options.put(Flag.HOSTFILE, List.of(valueOf(option)));
      case "-wdir" -> options.put(Flag.DIRECTORY, List.of(valueOf(option)));
      case "-dev" -> device = valueOf(option);
      case "-cp", "-classpath" -> classPath = valueOf(option);
      case "-dport", "-psl", "-mxboardnum" -> valueOf(option);
      case "-src", "-jar" -> {}
      case "-yarn", "-debug", "-profile" ->
          throw new UsageException(option + " is not supported; see docs/migrating.md");
      default -> command.add(option);
    }
  }

  private String valueOf(String option) {
    if (rest.isEmpty()) {
      throw new UsageException(option + " needs a value; see mpjrun.sh -h");
    }
    return rest.remove();
  }

  private void chooseHosts() {
    switch (device) {
      case "multicore", "smpdev" -> options.put(Flag.HOSTS, List.of("localhost"));
      case "niodev", "hybdev", "mxdev", "native" -> {
        if (!device.equals("native") || Files.exists(Path.of("machines"))) {
          options.putIfAbsent(Flag.HOSTFILE, List.of("machines"));
        }
        options.put(Flag.MAP_BY, List.of("node"));
      }
      default ->
          throw new UsageException(
              "-dev is \"" + device + "\", but must be multicore, niodev, hybdev, mxdev or native");
    }
  }
}
