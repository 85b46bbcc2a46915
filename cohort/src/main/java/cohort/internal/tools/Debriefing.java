package cohort.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.Collectives;
import cohort.Parts;
import java.util.ArrayList;
import java.util.List;

/**
 * The job's processes at their end, as the tools see them.
 *
 * @param processes collectives with one rank for each process
 * @param exiting whether the JVM is shutting down
 */
record Debriefing(Collectives processes, boolean isFirst, boolean exiting) {
  /** Collective: all processes' lines at the first, and none elsewhere. */
  List<String> gather(List<String> lines) {
    byte[] own = String.join("\n", lines).getBytes(UTF_8);
    Parts parts = processes.gatherv(Buf.of(own), 0);
    List<String> all = new ArrayList<>();
    for (int i = 0; isFirst && i < parts.size(); i++) {
      byte[] bytes = new byte[Math.toIntExact(parts.get(i).bytes())];
      parts.get(i).copyTo(Buf.of(bytes));
      new String(bytes, UTF_8).lines().forEach(all::add);
    }
    return all;
  }
}
