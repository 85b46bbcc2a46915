package cohort.launcher;

import cohort.internal.job.launch.JavaCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The two dialects of the package {@code mpi}, of which a program gets one. */
enum Api {
  OPENMPI(
      "Open MPI's API: build it with mpijavac, and run it with mpirun or mpijava, without --api mpj",
      "getRank|getSize"),
  MPJ(
      "MPJ Express's API: build it with mpijavac --api mpj, and run it with mpjrun.sh or mpijava --api mpj",
      "Rank|Size");

  /** Gives {@code main} the three arguments that MPJ Express puts first. */
  private static final String MPJ_START = "mpi.Start";

  private final String remedy;
  private final String usualCalls;

  Api(String remedy, String usualCalls) {
    this.remedy = remedy;
    this.usualCalls = usualCalls;
  }

  static Api named(String name) {
    return switch (name) {
      case "openmpi" -> OPENMPI;
      case "mpj" -> MPJ;
      default -> throw new UsageException("--api is \"" + name + "\", but must be openmpi or mpj");
    };
  }

  static Api of(Segment options) {
    return named(options.last(Flag.API).orElse("openmpi"));
  }

  /** The command that starts a program as this dialect's launcher would. */
  JavaCommand adapt(JavaCommand java) {
    List<String> target = new ArrayList<>(java.target());
    if (this != MPJ
        || target.isEmpty()
        || target.getFirst().startsWith("-")
        || target.getFirst().endsWith(".java")) {
      return java;
    }
    target.addFirst(MPJ_START);
    return new JavaCommand(java.java(), java.options(), java.classPath(), target);
  }

  /** Whether a communicator's method of this name shows that a program is in this dialect. */
  boolean isShownBy(String method) {
    return method.matches(usualCalls);
  }

  /** A line to add to errors of the JVM or the compiler that point to the other dialect, or "". */
  String advice(String errors) {
    Api other = this == MPJ ? OPENMPI : MPJ;
    String signs =
        "(NoSuchMethodError|NoSuchFieldError|NoClassDefFoundError): .{0,200}\\b(mpi|mpjbuf)[./]|symbol: +method ("
            + other.usualCalls
            + ")\\(\\)\\s+location: .{0,200}[Cc]omm\\b";
    return Pattern.compile(signs).matcher(errors).find() ? "\n" + other.howToRun() : "";
  }

  String howToRun() {
    return "This program seems to be written for " + remedy + ".";
  }
}
