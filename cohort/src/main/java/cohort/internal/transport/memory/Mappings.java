package cohort.internal.transport.memory;

import cohort.internal.os.SharedMemory;
import cohort.internal.transport.ProcessId;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The other processes' memory that this one has mapped. An address names a process only while that
 * lives, so a mapping is checked before its address is trusted. Thread-safe.
 */
final class Mappings {
  private final SharedMemory own;
  private final Map<Long, SharedMemory> latestByAddress = new HashMap<>();
  private final Map<ProcessId, SharedMemory> byOwner = new HashMap<>();

  Mappings(SharedMemory own) {
    this.own = own;
  }

  synchronized MemorySegment of(ProcessId owner, long address) throws IOException {
    SharedMemory memory = byOwner.get(owner);
    if (memory == null) {
      memory = at(address);
      byOwner.put(owner, memory);
    }
    return memory.memory();
  }

  /** The memory that holds an announced channel, which says whose it is. */
  synchronized MemorySegment ofAnnouncer(long address, long channel) throws IOException {
    if (address == own.address()) {
      return own.memory();
    }
    SharedMemory memory = at(address);
    byOwner.put(Channel.writer(memory.memory(), channel).process(), memory);
    return memory.memory();
  }

  synchronized @Nullable SharedMemory find(ProcessId owner) {
    return byOwner.get(owner);
  }

  synchronized void unmap(ProcessId owner) {
    SharedMemory memory = byOwner.remove(owner);
    if (memory != null && !byOwner.containsValue(memory)) {
      latestByAddress.remove(memory.address(), memory);
      memory.close();
    }
  }

  synchronized void close() {
    for (ProcessId owner : List.copyOf(byOwner.keySet())) {
      unmap(owner);
    }
  }

  private SharedMemory at(long address) throws IOException {
    SharedMemory known = latestByAddress.get(address);
    if (known != null && known.isCurrent()) {
      return known;
    }
    try {
      SharedMemory opened = SharedMemory.open(address);
      latestByAddress.put(address, opened);
      return opened;
    } catch (IOException e) {
      if (known == null) {
        throw e;
      }
      return known; // Its owner has exited, but what it sent before can still be read.
    }
  }
}
