package cohort.internal.job.launch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables that pass from the user to the processes of a job. */
public final class Environment {
  /** Every JVM takes options from these. */
  static final List<String> JVM_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** Under this prefix bin/common.sh keeps what is meant for the ranks but not for the launcher. */
  private static final String SAVED = "COHORT_JOB_SAVED_";

  private static final Set<String> OF_ONE_HOST =
      Set.of("HOST", "HOSTNAME", "DISPLAY", "XAUTHORITY", "SLURMD_NODENAME", "KRB5CCNAME");

  private Environment() {}

  /** The variables as the user had them. */
  public static Map<String, String> ofUser() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    restore(variables);
    return variables;
  }

  /** Those that mean the same on another host. */
  static Map<String, String> forOtherHosts() {
    Map<String, String> variables = ofUser();
    variables.keySet().removeIf(name -> OF_ONE_HOST.contains(name) || name.startsWith("SSH_"));
    return variables;
  }

  /** Undoes, in a copy of this process's environment, what the launcher's script changed. */
  static void restore(Map<String, String> variables) {
    restore(variables, "LC_ALL");
    for (String name : JVM_OPTIONS) {
      restore(variables, name);
    }
  }

  /** Puts the user's JVM options aside, as the launcher's script does. */
  static void saveJvmOptions(Map<String, String> variables) {
    for (String name : JVM_OPTIONS) {
      String value = variables.remove(name);
      if (value != null) {
        variables.put(SAVED + name, value);
      }
    }
  }

  private static void restore(Map<String, String> variables, String name) {
    String saved = variables.remove(SAVED + name);
    if (saved != null && saved.isEmpty()) {
      variables.remove(name);
    } else if (saved != null) {
      variables.put(name, saved);
    }
  }
}
