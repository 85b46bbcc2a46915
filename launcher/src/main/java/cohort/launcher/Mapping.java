package cohort.launcher;

import cohort.internal.job.launch.ThisHost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Deals ranks out to hosts. When every slot is taken, it starts over. */
final class Mapping {
  /** These spread ranks within a host, and so fill hosts as {@code slot} does. */
  private static final Set<String> BY_SLOT =
      Set.of("slot", "core", "hwthread", "socket", "package", "numa", "l3cache");

  private final List<String> round = new ArrayList<>();
  private int dealt;

  Mapping(Hosts hosts, Segment options) {
    String typed = options.last(Flag.MAP_BY).orElse("slot");
    String[] policy = typed.toLowerCase(Locale.ROOT).split(":", -1);
    int perHost = options.number(Flag.PER_HOST, 1, Hosts.MAX_PROCESSES, 0);
    if (policy[0].equals("ppr") && policy.length >= 3 && policy[2].equals("node")) {
      perHost = UsageException.requireNumber("N in ppr:N:node", policy[1], 1, Hosts.MAX_PROCESSES);
    } else if (!policy[0].equals("node") && !policy[0].isEmpty() && !BY_SLOT.contains(policy[0])) {
      throw new UsageException(
          "--map-by is \"" + typed + "\", but must be slot, node or ppr:N:node");
    }
    Hosts distinct = new Hosts();
    for (Map.Entry<String, Integer> host : hosts.slots().entrySet()) {
      String name = ThisHost.canonical(host.getKey());
      if (perHost == 0 || !distinct.slots().containsKey(name)) {
        distinct.add(name, perHost == 0 ? host.getValue() : perHost);
      }
    }
    if (policy[0].equals("node")) {
      alternate(distinct);
    } else {
      fill(distinct);
    }
  }

  private void fill(Hosts hosts) {
    for (Map.Entry<String, Integer> host : hosts.slots().entrySet()) {
      round.addAll(Collections.nCopies(host.getValue(), host.getKey()));
    }
  }

  private void alternate(Hosts hosts) {
    Map<String, Integer> free = new LinkedHashMap<>(hosts.slots());
    while (!free.isEmpty()) {
      round.addAll(free.keySet());
      free.replaceAll((_, slots) -> slots - 1);
      free.values().removeIf(slots -> slots == 0);
    }
  }

  int slots() {
    return round.size();
  }

  String nextHost() {
    return round.get(dealt++ % round.size());
  }
}
