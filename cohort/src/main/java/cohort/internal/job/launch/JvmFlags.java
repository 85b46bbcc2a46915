package cohort.internal.job.launch;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every flag that a rank's JVM gets. Each is left out if the user has a say in the matter. */
final class JvmFlags {
  static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  /** The part of a host's memory that the heaps of its ranks may take together. */
  private static final int HEAPS_PERCENT = 80;

  /** From here on, the JVM's initial heaps of 1/64 of memory each would add up to too much. */
  private static final int MANY_RANKS = 16;

  /** The property that names the ranks' ahead-of-time cache. */
  static final String CACHE = "launcher.cache";

  /** Options that clash with the cache, or make the JVM drop its own class archive with it. */
  private static final List<String> CACHE_RIVALS =
      List.of(
          "AOT",
          "-Xshare",
          "Shared",
          "ArchiveClasses",
          "LoadedClassList",
          "agent",
          "-Xrun",
          "--add-",
          "module",
          "--enable-",
          "UseZGC",
          "Compressed",
          "CompactObjectHeaders",
          "java.system.class");

  private final List<String> users;
  private final List<String> flags = new ArrayList<>();

  private JvmFlags(List<String> users) {
    this.users = users;
  }

  /** The flags for one of the ranks that share a host's cores, to go before the user's own. */
  static List<String> forRank(int ranks, int cores, boolean tcp, List<String> users) {
    JvmFlags chosen = new JvmFlags(users);
    chosen.flags.add(NATIVE_ACCESS);
    chosen.addUnless("-XX:-UsePerfData", "PerfData");
    chosen.shareCores(Math.max(1, cores / ranks), cores);
    chosen.shareMemory(ranks);
    chosen.useCache(System.getProperty(CACHE), tcp || ranks > cores);
    chosen.spareTheCompiler(ranks > cores);
    return chosen.flags;
  }

  private void shareCores(int share, int cores) {
    if (share == 1 && !userPicksCollector()) {
      // Its young generation grows only in a full collection, so it must not start small.
      flags.add("-XX:+UseSerialGC");
    } else if (share < cores) {
      addUnless("-XX:ParallelGCThreads=" + share, "GCThreads");
      addUnless("-XX:ConcGCThreads=" + Math.max(1, share / 4), "GCThreads");
    }
    if (share < cores) {
      addUnless("-XX:CICompilerCount=" + Math.clamp(share / 2, 2, 12), "CICompilerCount");
    }
  }

  private void spareTheCompiler(boolean crowded) {
    if (userMentions("CompileCommand")) {
      return;
    }
    flags.addAll(CompilerHints.commands(crowded));
    if (crowded) {
      // The JVM would raise its thresholds whenever its compiler falls behind.
      addUnless("-XX:Tier4LoadFeedback=100", "LoadFeedback");
    }
  }

  /** A JVM that the cache does not fit starts without it, and says nothing. */
  private void useCache(@Nullable String cache, boolean warmsUpSlowly) {
    if (cache == null) {
      return;
    }
    for (String rival : CACHE_RIVALS) {
      if (userMentions(rival)) {
        return;
      }
    }
    flags.add("-XX:AOTCache=" + cache);
    flags.add("-Xlog:aot*=off,cds*=off");
    if (!warmsUpSlowly) {
      // The job's own profiles give faster code than the training run's, which cover every path.
      flags.add("-XX:+UnlockDiagnosticVMOptions");
      flags.add("-XX:-AOTReplayTraining");
    }
  }

  private void shareMemory(int ranks) {
    String[] heapLimits = {"-Xmx", "MaxHeapSize", "MaxRAM", "AggressiveHeap"};
    addUnless("-XX:MaxRAMPercentage=" + Math.max(1, HEAPS_PERCENT / ranks), heapLimits);
    // Keeps the JVM's usual cap of about 31 GiB, which a percentage lifts and the cache needs.
    addUnless(
        "-XX:+UseCompressedOops",
        "-Xm",
        "HeapSize",
        "MaxRAM",
        "AggressiveHeap",
        "Compressed",
        "ZGC");
    if (ranks >= MANY_RANKS) {
      addUnless("-XX:InitialRAMPercentage=0.25", "-Xms", "InitialHeapSize", "InitialRAM");
    }
  }

  private boolean userPicksCollector() {
    for (String collector : List.of("Serial", "Parallel", "G1", "Z", "Shenandoah", "Epsilon")) {
      if (userMentions("Use" + collector + "GC")) {
        return true;
      }
    }
    return userMentions("AggressiveHeap");
  }

  private void addUnless(String flag, String... rivals) {
    for (String rival : rivals) {
      if (userMentions(rival)) {
        return;
      }
    }
    flags.add(flag);
  }

  private boolean userMentions(String name) {
    for (String option : users) {
      if (option.startsWith("-X") && option.contains(name)) {
        return true;
      }
    }
    return false;
  }
}
