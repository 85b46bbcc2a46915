package cohort.launcher;

import cohort.internal.job.Version;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Where Cohort's files are, as bin/common.sh has found them, or else beside this jar. */
final class Installation {
  private Installation() {}

  /** The jars that a user's program runs with. */
  static String classPath(Api api) {
    String given = api == Api.OPENMPI ? System.getProperty("launcher.api") : null;
    if (given != null) {
      return given;
    }
    Path lib = lib();
    String dialect = api == Api.MPJ ? "mpj.jar" : "openmpi-api.jar";
    return lib.resolve("cohort.jar") + File.pathSeparator + lib.resolve(dialect);
  }

  /** Offers this JDK to the other host, whose login may not know of it. */
  static List<String> agentCommand() {
    return List.of(
        "env",
        "JAVA_HOME=" + System.getProperty("java.home"),
        bin().resolve("agent.sh").toString());
  }

  static String describe(String command) {
    return command + " (Cohort) " + Version.NUMBER + " on Java " + Runtime.version();
  }

  private static Path bin() {
    String given = System.getProperty("launcher.bin");
    if (given != null) {
      return Path.of(given);
    }
    Path lib = lib();
    return lib.resolveSibling(lib.endsWith("target/lib") ? "../bin" : "bin").normalize();
  }

  private static Path lib() {
    String jar = Installation.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(jar)).resolveSibling("");
  }

  /** Prints the version, for the command that the argument names. */
  public static void main(String[] args) {
    System.out.println(describe(args[0]));
  }
}
