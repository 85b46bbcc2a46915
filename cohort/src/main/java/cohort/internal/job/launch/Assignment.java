package cohort.internal.job.launch;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One host's part in a job.
 *
 * @param inherited the launcher's variables, for a host that does not have them anyway
 * @param parents for spawned processes, how many of their parents share the launching host; else 0
 */
@SuppressWarnings("ArrayRecordComponent") // Assignments are never compared or printed.
record Assignment(
    JobPlan plan, String host, byte[] secret, Map<String, String> inherited, int parents)
    implements Serializable {

  List<Integer> ranks() {
    return plan.ranksOn(host);
  }
}
