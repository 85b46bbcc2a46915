package cohort.internal.job.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a host that each process is confined to. */
public enum Binding {
  NONE,
  HWTHREAD,
  CORE,
  L3CACHE,
  NUMA,
  SOCKET;

  private static final String ALLOWED = "Cpus_allowed_list:";

  /** The parts that this process may use, each as a list of CPUs for {@code taskset}. */
  List<String> domains() throws IOException {
    Map<String, String> cpusByDomain = new LinkedHashMap<>();
    for (int cpu : allowedCpus()) {
      cpusByDomain.merge(domainOf(cpu), Integer.toString(cpu), (a, b) -> a + "," + b);
    }
    return List.copyOf(cpusByDomain.values());
  }

  /** Names the one part of this kind that this process may use; empty if it may use several. */
  public Optional<String> confinement() throws IOException {
    return domains().size() == 1
        ? Optional.of(domainOf(allowedCpus().getFirst()))
        : Optional.empty();
  }

  private String domainOf(int cpu) throws IOException {
    Path folder = Path.of("/sys/devices/system/cpu/cpu" + cpu);
    return switch (this) {
      case NONE -> "";
      case HWTHREAD -> Integer.toString(cpu);
      case CORE -> Files.readString(folder.resolve("topology/thread_siblings_list"));
      case L3CACHE -> Files.readString(folder.resolve("cache/index3/shared_cpu_list"));
      case SOCKET -> Files.readString(folder.resolve("topology/physical_package_id"));
      case NUMA -> {
        File[] nodes = folder.toFile().listFiles((_, name) -> name.startsWith("node"));
        yield nodes == null || nodes.length == 0 ? "" : nodes[0].getName();
      }
    };
  }

  private static List<Integer> allowedCpus() throws IOException {
    List<Integer> cpus = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith(ALLOWED)) {
        for (String range : line.substring(ALLOWED.length()).strip().split(",", -1)) {
          String[] ends = range.split("-", -1);
          int last = Integer.parseInt(ends[ends.length - 1]);
          for (int cpu = Integer.parseInt(ends[0]); cpu <= last; cpu++) {
            cpus.add(cpu);
          }
        }
      }
    }
    return cpus;
  }
}
