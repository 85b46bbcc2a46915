package cohort.internal.comm;

import cohort.Info;
import cohort.internal.job.launch.Binding;
import java.io.IOException;
import java.util.Optional;

/** The kinds of hardware that a process can be confined to, largest first, under hwloc's names. */
public enum Hardware {
  MACHINE("Machine", Binding.NONE),
  PACKAGE("Package", Binding.SOCKET),
  NUMA_NODE("NUMANode", Binding.NUMA),
  L3_CACHE("L3Cache", Binding.L3CACHE),
  CORE("Core", Binding.CORE),
  PU("PU", Binding.HWTHREAD);

  private final String title;
  private final Binding binding;

  Hardware(String title, Binding binding) {
    this.title = title;
    this.binding = binding;
  }

  public static Info describe() {
    Info info = Info.EMPTY;
    for (Hardware kind : values()) {
      info = info.with(kind.key(), Boolean.toString(kind.confinement().isPresent()));
    }
    return info;
  }

  /**
   * Takes any provider or none, since programs written for other libraries say {@code hwloc://}.
   */
  static Optional<Hardware> named(String name) {
    String title = name.substring(name.lastIndexOf('/') + 1).strip();
    if (title.equals("mpi_shared_memory")) {
      return Optional.of(MACHINE);
    }
    for (Hardware kind : values()) {
      if (kind.title.equalsIgnoreCase(title)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  String key() {
    return "cohort://" + title;
  }

  /**
   * Names the one piece of this kind that this process runs on, if the system says there is one.
   */
  Optional<String> confinement() {
    try {
      return this == MACHINE ? Optional.of("") : binding.confinement();
    } catch (IOException unknownOnThisSystem) {
      return Optional.empty();
    }
  }
}
