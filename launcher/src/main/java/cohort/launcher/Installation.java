package cohort.launcher;

import cohort.internal.job.Version;
import java.nio.file.Path;
import java.util.List;

/** Where Cohort's files are, as bin/common.sh has found them. */
final class Installation {
  private Installation() {}

  /** The jars that a user's program runs with. */
  static String classPath() {
    return property("launcher.api");
  }

  /** Offers this JDK to the other host, whose login may not know of it. */
  static List<String> agentCommand() {
    return List.of(
        "env",
        "JAVA_HOME=" + System.getProperty("java.home"),
        Path.of(property("launcher.bin"), "agent.sh").toString());
  }

  static String describe(String command) {
    return command + " (Cohort) " + Version.NUMBER + " on Java " + Runtime.version();
  }

  private static String property(String name) {
    String value = System.getProperty(name);
    if (value == null) {
      throw new UsageException(
          "the property " + name + " is not set; start this from Cohort's bin/");
    }
    return value;
  }

  /** Prints the version, for the command that the argument names. */
  public static void main(String[] args) {
    System.out.println(describe(args[0]));
  }
}
