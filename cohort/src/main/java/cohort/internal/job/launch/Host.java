package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Runs a job's processes on one machine. It reports through messages, and never throws. */
interface Host {
  /** The number in an END message that follows success: what the processes started may stay. */
  int SPARE_CHILDREN = -1;

  /** The hosts of a plan by name, with a new secret; see {@link Assignment} for the parents. */
  static Map<String, Host> allOf(
      JobPlan plan, RemoteShell shell, int parents, Consumer<Message> events) {
    byte[] secret = Secrets.create();
    Map<String, Host> hosts = new LinkedHashMap<>();
    for (JobPlan.Place place : plan.places()) {
      String name = place.host();
      if (!hosts.containsKey(name)) {
        boolean here = name.equals(JobPlan.THIS_HOST);
        Map<String, String> inherited = here ? Map.of() : Environment.forOtherHosts();
        Assignment assignment = new Assignment(plan, name, secret, inherited, parents);
        hosts.put(
            name,
            here
                ? new LocalHost(assignment, true, events)
                : new RemoteHost(assignment, shell, events));
      }
    }
    return hosts;
  }

  /** Starts the processes, without waiting for that. */
  void start();

  /** Passes on a message of the supervisor, without waiting for its effect. */
  void send(Message message);
}
