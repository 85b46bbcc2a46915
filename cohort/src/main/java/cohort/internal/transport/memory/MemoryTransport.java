package cohort.internal.transport.memory;

import cohort.internal.os.DeathNotice;
import cohort.internal.os.SharedMemory;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins the endpoints of one host, whether in one process or in several, by shared memory. */
public final class MemoryTransport implements Transport {
  /** The key of this transport's address in a {@link Card}. */
  public static final String NAME = "memory";

  private static final int CHANNEL_BITS = Long.SIZE - SharedMemory.ADDRESS_BITS;
  private static final int CHANNEL_ALIGNMENT = 64;

  final Territory territory;
  final boolean nativeCalls;
  private final ProcessId self;
  private final Directory directory;
  private final Bell bell;
  private final HeadCount headCount;
  private final Map<Integer, MemoryPort> ports = new ConcurrentHashMap<>();

  private final Mappings mappings;

  /**
   * Takes over memory from {@link #createMemory}, whose address the process's card gives.
   *
   * @param budget the most bytes for rings and chunks; 0 fits it to the host
   */
  public MemoryTransport(
      SharedMemory own,
      ProcessId self,
      Directory directory,
      long budget,
      int processesOnHost,
      boolean nativeCalls) {
    this.self = self;
    this.directory = directory;
    this.nativeCalls = nativeCalls;
    territory = new Territory(own, budget, processesOnHost);
    mappings = new Mappings(own);
    headCount = new HeadCount(this, self, processesOnHost);
    bell = new Bell(own.memory(), nativeCalls, this::answerBell);
    if (processesOnHost > 1) {
      bell.listen();
    }
  }

  public static SharedMemory createMemory(boolean nativeCalls) throws IOException {
    return SharedMemory.create(Territory.FILE_BYTES, nativeCalls);
  }

  /** For a job of one process, whose endpoints may need more than a small /dev/shm has. */
  public static SharedMemory createSoleMemory(boolean nativeCalls) throws IOException {
    return SharedMemory.createRoomy(Territory.FILE_BYTES, nativeCalls);
  }

  /** The most pages that a process's rings and chunks may come to take, given its budget. */
  public static long mostBytes(long budget) {
    return budget > 0 ? Math.min(budget, Territory.BYTES) : Territory.USUAL_BUDGET;
  }

  @Override
  public boolean reaches(ProcessId process) {
    if (process.equals(self)) {
      return true;
    }
    Card own = directory.card(self);
    Card other = directory.card(process);
    return own.host().equals(other.host()) && isShared() && other.addresses().containsKey(NAME);
  }

  /** Whether other processes can map this one's memory. */
  boolean isShared() {
    return directory.card(self).addresses().containsKey(NAME);
  }

  @Override
  public int countEndpointsOnHost(int own) {
    return headCount.update(own);
  }

  /** Starts to report the deaths of this job's processes on this host, if that is possible. */
  public @Nullable Vigil keepVigil(int jobSize, Consumer<ProcessId> mourner) {
    List<ProcessId> here = new ArrayList<>();
    for (int rank = 0; rank < jobSize && here.size() < Vigil.MOST_PROCESSES; rank++) {
      ProcessId process = new ProcessId(self.job(), rank);
      if (reaches(process)) {
        here.add(process);
      }
    }
    if (here.size() < 2 || !here.contains(self) || !nativeCalls || !DeathNotice.isAvailable()) {
      return null;
    }
    try {
      Vigil vigil = new Vigil(memoryOf(here.getFirst()), here, here.indexOf(self), mourner);
      vigil.start();
      return vigil;
    } catch (UncheckedIOException firstHasDied) {
      return null;
    }
  }

  @Override
  public @Nullable MemorySegment allocate(long bytes) {
    return nativeCalls && isShared() ? territory.heap.allocate(bytes) : null;
  }

  @Override
  public Port open(EndpointId endpoint, Port.Listener listener) {
    territory.openDoor(endpoint.index());
    MemoryPort port = new MemoryPort(this, endpoint, listener);
    ports.put(endpoint.index(), port);
    return port;
  }

  @Override
  public void makeRoomFor(int guests) {
    territory.makeRoomFor(guests);
    if (guests > 0) {
      bell.listen();
    }
  }

  @Override
  public boolean isLinkedTo(ProcessId process) {
    return mappings.find(process) != null;
  }

  @Override
  public boolean hasLost(ProcessId process) {
    SharedMemory memory = mappings.find(process);
    return memory != null && !memory.isCurrent();
  }

  @Override
  public void forget(ProcessId process) {
    mappings.unmap(process);
  }

  @Override
  public void close() {
    bell.close();
    mappings.close();
    territory.shared.close();
  }

  /** Wakes an endpoint whose door says that it sleeps, unless another peer is doing so. */
  void wake(EndpointId sleeper, Door door) {
    boolean here = sleeper.process().equals(self);
    long state = door.state();
    if (state < Door.ASLEEP || !door.changeState(state, here ? Door.AWAKE : Door.RUNG)) {
      return;
    }
    if (!here) {
      bell.ring(door.memory);
      return;
    }
    MemoryPort port = ports.get(sleeper.index());
    if (port != null) {
      port.listener.wake();
    }
  }

  private void answerBell() {
    for (MemoryPort port : ports.values()) {
      if (port.door.state() == Door.RUNG && port.door.changeState(Door.RUNG, Door.AWAKE)) {
        port.listener.wake();
      }
    }
  }

  /** One word that lets a stranger find a channel: this process's memory, and where in it. */
  long announcement(long channel) {
    return territory.shared.address() << CHANNEL_BITS | channel / CHANNEL_ALIGNMENT;
  }

  static boolean isSameAnnouncer(long one, long other) {
    return (one ^ other) >>> CHANNEL_BITS == 0;
  }

  static long announcedChannel(long announcement) {
    return (announcement & ((1L << CHANNEL_BITS) - 1)) * CHANNEL_ALIGNMENT;
  }

  /** Null if the announcer has died since. */
  @Nullable MemorySegment memoryOfAnnouncer(long announcement) {
    try {
      return mappings.ofAnnouncer(announcement >>> CHANNEL_BITS, announcedChannel(announcement));
    } catch (NoSuchFileException dead) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot map a peer's shared memory", e);
    }
  }

  MemorySegment memoryOf(ProcessId process) {
    if (process.equals(self)) {
      return territory.shared.memory();
    }
    try {
      return mappings.of(process, Long.parseLong(directory.card(process).addresses().get(NAME)));
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot map the shared memory of process " + process.rank() + ": " + e, e);
    }
  }
}
