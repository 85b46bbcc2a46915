package cohort.internal.job.launch;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** How to reach another host, and start an {@link Agent} there. */
public final class RemoteShell {
  private static final int MAX_TIMEOUT_SECONDS = 1_000_000;

  private final List<String> ssh;
  private final List<String> agent;
  private final int timeoutSeconds;

  /** The agent's command must be valid on every host. */
  public RemoteShell(Settings settings, List<String> agent) {
    this.agent = agent;
    ssh = Words.split(settings.text(Setting.SSH));
    if (ssh.isEmpty()) {
      throw settings.refuse(Setting.SSH, "a command");
    }
    long seconds = settings.number(Setting.HOST_TIMEOUT);
    if (seconds < 1 || seconds > MAX_TIMEOUT_SECONDS) {
      throw settings.refuse(Setting.HOST_TIMEOUT, "from 1 to " + MAX_TIMEOUT_SECONDS);
    }
    timeoutSeconds = (int) seconds;
  }

  int timeoutSeconds() {
    return timeoutSeconds;
  }

  /** Holds nothing of the job, which travels on standard input and so meets no shell. */
  List<String> commandFor(String host) {
    List<String> command = new ArrayList<>(ssh);
    if (new File(ssh.getFirst()).getName().equals("ssh")) {
      // The first value of an option counts, so the user's own win.
      command.addAll(List.of("-T", "-oBatchMode=yes", "-oConnectTimeout=" + timeoutSeconds));
    }
    command.add(host);
    command.add("exec " + Words.quote(agent));
    return command;
  }
}
