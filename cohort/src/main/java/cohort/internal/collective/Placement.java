package cohort.internal.collective;

import cohort.internal.engine.Members;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Where a group's ranks run. It rests only on cards that all of them have, so they all work out the
 * same.
 */
final class Placement {
  /** Each rank's host, numbered in the order of their first ranks. */
  final int[] hostOf;

  /** Whether any of the hosts has more to run than it has cores. */
  final boolean crowded;

  /** The cores of the first rank's host. */
  final int cores;

  private static final class Host {
    final int number;
    final Set<ProcessId> processes = new HashSet<>();
    int ranks;
    int cores = Integer.MAX_VALUE;

    Host(int number) {
      this.number = number;
    }
  }

  static Placement of(Members members, Directory directory) {
    if (members.placement instanceof Placement known) {
      return known;
    }
    Placement placement = new Placement(members, directory);
    members.placement = placement;
    return placement;
  }

  private Placement(Members members, Directory directory) {
    hostOf = new int[members.size()];
    Map<String, Host> hosts = new HashMap<>();
    long job = members.get(0).process().job();
    boolean oneJob = true;
    for (int rank = 0; rank < hostOf.length; ) {
      ProcessId process = members.get(rank).process();
      Card card = directory.card(process);
      hosts.putIfAbsent(card.host(), new Host(hosts.size()));
      Host host = Objects.requireNonNull(hosts.get(card.host()));
      host.processes.add(process);
      host.cores = Math.min(host.cores, card.cores());
      oneJob &= process.job() == job;
      for (; rank < hostOf.length && members.get(rank).process().equals(process); rank++) {
        hostOf[rank] = host.number;
        host.ranks++;
      }
    }
    // Only a job's own processes are sure to know all of it.
    Map<String, Integer> running = oneJob ? directory.processesByHost(job) : Map.of();
    boolean anyCrowded = false;
    for (Map.Entry<String, Host> entry : hosts.entrySet()) {
      Host host = entry.getValue();
      int others = Math.max(0, running.getOrDefault(entry.getKey(), 0) - host.processes.size());
      anyCrowded |= host.ranks + others > host.cores;
    }
    crowded = anyCrowded;
    cores = directory.card(members.get(0).process()).cores();
  }
}
