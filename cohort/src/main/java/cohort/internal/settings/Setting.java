package cohort.internal.settings;

import java.util.Locale;

/**
 * Everything that a user can set, as a system property or an environment variable. A setting has
 * the type that its default has: see {@link Settings#typed}.
 */
public enum Setting {
  TRANSPORT(
      "transport",
      "auto",
      "`auto` uses shared memory within a host and TCP between hosts; `tcp` uses TCP everywhere."),
  INTERFACE("interface", "", "The network interface for TCP between hosts. Empty finds one."),
  SSH("ssh", "ssh", "The command, with any options, that starts processes on other hosts."),
  HOST_TIMEOUT("host.timeout", "30", "Seconds after which a host that does not answer is lost."),
  NAMES("names", "", "The folder of published service names. Empty means `~/.cohort/names`."),
  FAULT_TOLERANCE("ft", "no", "`ulfm` goes on when a process dies. `mpirun --with-ft` sets it."),
  NATIVE("native", "true", "`false` makes no native call, even where the JVM allows them."),
  HOST("host", "", "Pretends that this process runs on the named host. For tests."),
  HANG_DELAY(
      "hang.delay",
      "10.0",
      "Seconds for which a job must be stuck before the hang report. 0 turns it off."),
  CHECK("check", "false", "Turns mistakes that the standard leaves undefined into exceptions."),
  PROFILE("profile", "false", "Prints time and bytes by call when the job ends."),
  TRACE("trace", "", "The file for a timeline of all ranks. Empty records none."),
  CORES("cores", "0", "The cores that this host's ranks share. 0 asks the JVM."),
  SHARED_MEMORY(
      "shared.memory", "0", "The most bytes of shared memory per process. 0 fits it to the host."),
  ALGORITHMS(
      "algorithms", "", "Forces collective algorithms, as in `allreduce=ring,bcast=binomial`.");

  private final String key;
  private final String fallback;
  private final String description;

  Setting(String key, String fallback, String description) {
    this.key = key;
    this.fallback = fallback;
    this.description = description;
  }

  public String property() {
    return "cohort." + key;
  }

  public String variable() {
    return "COHORT_" + key.toUpperCase(Locale.ROOT).replace('.', '_');
  }

  public String fallback() {
    return fallback;
  }

  public String description() {
    return description;
  }
}
