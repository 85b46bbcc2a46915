package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shell that kills a job's processes on this host, and all that they started, when its standard
 * input closes. So it also acts when this JVM is killed. On a system with no shell it does nothing.
 *
 * <p>It finds orphans by a variable in their environment. A session for each rank would do that
 * too, but Linux schedules sessions as groups, and a yield would no longer reach a waiting peer.
 */
final class Watchdog {
  /** The variable that marks the job's processes. Its value is no secret. */
  static final String MARK = "COHORT_JOB_ID";

  /** Marks a {@link Keeper}, which is spared: it knows which of its processes are to run on. */
  static final String KEEPER = "COHORT_JOB_KEEPER";

  /** Stops each generation before it looks for the next, so that none can fork and get away. */
  private static final String SCRIPT =
      """
      trap '' HUP INT QUIT TERM
      mark=$1 ranks=' '
      shift
      while read -r event pid; do
        case $event in
          started) ranks="$ranks$pid " ;;
          exited) ranks="${ranks%% $pid *} ${ranks#* $pid }" ;;
          spare) mark= ;;
        esac
      done
      for round in ${mark:+1 2 3}; do
        next=$(echo $ranks $(grep -lzxF "$mark" /proc/[0-9]*/environ | cut -d/ -f3)) ranks= doomed=
        [ -n "$next" ] || break
        while [ -n "$next" ]; do
          kill -STOP $next
          doomed="$doomed $next"
          next=$(for child in $(pgrep -P "$(echo $next | tr ' ' ,)"); do
            grep -qzxF COHORT_JOB_KEEPER=1 /proc/$child/environ || echo $child
          done)
        done
        kill -KILL $doomed
      done
      [ $# = 0 ] || rm -f -- "$@"
      """;

  private final @Nullable Process shell;

  /** Guards the processes whose mark has the given value, and removes the files after them. */
  Watchdog(String id, List<Path> files) throws IOException {
    List<String> command = new ArrayList<>();
    if (new File("/usr/bin/setsid").canExecute()) {
      command.add("/usr/bin/setsid"); // Outlives a kill of the launcher's whole process group.
    }
    command.addAll(List.of("/bin/sh", "-c", SCRIPT, "cohort-watchdog", MARK + "=" + id));
    for (Path file : files) {
      command.add(file.toString());
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().remove(MARK);
    builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    shell = new File("/bin/sh").canExecute() ? builder.start() : null;
  }

  void started(Process rank) {
    tell("started " + rank.pid());
  }

  /** The number may now go to a stranger. */
  void exited(Process rank) {
    tell("exited " + rank.pid());
  }

  /** Kills now, or with {@code spare} only removes the files, and waits until that is done. */
  void finish(boolean spare) throws InterruptedException {
    if (shell == null) {
      return;
    }
    if (spare) {
      tell("spare");
    }
    try {
      shell.getOutputStream().close();
    } catch (IOException alreadyGone) {
      // The host still kills the ranks themselves.
    }
    shell.waitFor();
  }

  private void tell(String event) {
    if (shell == null) {
      return;
    }
    try {
      OutputStream out = shell.getOutputStream();
      out.write((event + "\n").getBytes(US_ASCII));
      out.flush();
    } catch (IOException alreadyGone) {
      // As above.
    }
  }
}
