package cohort.internal.rma;

import cohort.internal.engine.Engine;
import cohort.internal.os.Libc;
import cohort.internal.os.SharedMemory;
import cohort.internal.settings.Setting;
import cohort.internal.transport.memory.MemoryTransport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The windows' shared memory that one process has mapped: once, however many ranks use it. */
final class Mappings implements Engine.Resource {
  /** Asking how much memory the host has costs more than a window below this size. */
  private static final long LARGE_BYTES = 64 << 20;

  /** A part of an allocated or shared window, at its native address. All sort parts alike. */
  record SharedPart(long window, int rank, long address, long bytes, Gate gate)
      implements Comparable<SharedPart> {
    @Override
    public int compareTo(SharedPart other) {
      return window != other.window
          ? Long.compare(window, other.window)
          : Integer.compare(rank, other.rank);
    }
  }

  private static final class Mapping {
    final SharedMemory memory;
    List<SharedPart> parts = List.of();
    int users;

    Mapping(SharedMemory memory) {
      this.memory = memory;
    }
  }

  private final Map<Long, Mapping> byWindow = new HashMap<>();

  /** Memory that a native call or a channel was using when its window ended. */
  private final List<SharedMemory> busy = new ArrayList<>();

  private long ownName;

  static Mappings of(Engine engine) {
    return engine.resource(Mappings.class, Mappings::new);
  }

  /** This process's {@linkplain Gate#nameOf name} at the gates. */
  synchronized long ownName() throws IOException {
    if (ownName == 0 && (ownName = Gate.nameOf(ProcessHandle.current().pid())) == 0) {
      throw new IOException("this process cannot read its own status");
    }
    return ownName;
  }

  synchronized SharedMemory create(long window, long bytes, Engine engine) throws IOException {
    long available = bytes < LARGE_BYTES ? bytes : availableBytes();
    if (bytes > available) {
      throw new IOException("only " + available + " bytes of memory are available");
    }
    String host = engine.directory.card(engine.process).host();
    int processes = engine.directory.processesByHost(engine.process.job()).getOrDefault(host, 1);
    long spare =
        processes * MemoryTransport.mostBytes(engine.settings.number(Setting.SHARED_MEMORY));
    byWindow.put(
        window,
        new Mapping(SharedMemory.createBeside(spare, bytes, Libc.isAllowed(engine.settings))));
    return open(window, SharedMemory.UNSHARED);
  }

  synchronized SharedMemory open(long window, long address) throws IOException {
    Mapping mapping = byWindow.get(window);
    if (mapping == null) {
      mapping = new Mapping(SharedMemory.open(address));
      byWindow.put(window, mapping);
    }
    mapping.users++;
    return mapping.memory;
  }

  synchronized void setParts(long window, List<SharedPart> parts) {
    Objects.requireNonNull(byWindow.get(window)).parts = parts;
  }

  /** The parts, of any window, that have bytes in a range of native memory. */
  synchronized List<SharedPart> partsWithin(long address, long bytes) {
    List<SharedPart> found = new ArrayList<>();
    for (Mapping mapping : byWindow.values()) {
      for (SharedPart part : mapping.parts) {
        if (Math.max(address, part.address)
            < Math.min(address + bytes, part.address + part.bytes)) {
          found.add(part);
        }
      }
    }
    return found;
  }

  synchronized void close(long window) {
    Mapping mapping = byWindow.get(window);
    if (mapping != null && --mapping.users == 0) {
      byWindow.remove(window);
      busy.add(mapping.memory);
      busy.removeIf(Mappings::tryClose);
    }
  }

  @Override
  public synchronized void release() {
    byWindow.values().forEach(mapping -> busy.add(mapping.memory));
    byWindow.clear();
    busy.removeIf(Mappings::tryClose);
  }

  private static boolean tryClose(SharedMemory memory) {
    try {
      memory.close();
      return true;
    } catch (IllegalStateException inUse) {
      return false;
    }
  }

  /** Beyond this, taking pages would have the kernel kill some process instead of failing. */
  private static long availableBytes() throws IOException {
    long limit =
        ManagementFactory.getOperatingSystemMXBean()
                instanceof com.sun.management.OperatingSystemMXBean system
            ? system.getTotalMemorySize()
            : Long.MAX_VALUE;
    Path figures = Path.of("/proc/meminfo");
    for (String line :
        Files.isReadable(figures) ? Files.readAllLines(figures) : List.<String>of()) {
      if (line.startsWith("MemAvailable:")) {
        return Math.min(limit, 1024 * Long.parseLong(line.replaceAll("\\D", "")));
      }
    }
    return limit;
  }
}
