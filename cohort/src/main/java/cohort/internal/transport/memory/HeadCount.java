package cohort.internal.transport.memory;

import cohort.internal.os.NativeWords;
import cohort.internal.transport.ProcessId;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Counts a job's endpoints on this host. One word in the memory of the host's first process holds
 * how many there are beyond one a process, and each process adds its own changes. Thread-safe.
 */
final class HeadCount {
  private final MemoryTransport transport;
  private final ProcessId self;
  private final int processesOnHost;
  private boolean sought;
  private @Nullable MemorySegment memory;
  private int reported = 1;

  HeadCount(MemoryTransport transport, ProcessId self, int processesOnHost) {
    this.transport = transport;
    this.self = self;
    this.processesOnHost = processesOnHost;
  }

  synchronized int update(int own) {
    if (!sought) {
      sought = true;
      memory = find();
    }
    if (memory == null) {
      return 0;
    }
    if (own != reported) {
      NativeWords.getAndAdd(memory, Territory.HEAD_COUNT, own - reported);
      reported = own;
    }
    return processesOnHost + (int) NativeWords.getAcquire(memory, Territory.HEAD_COUNT);
  }

  private @Nullable MemorySegment find() {
    for (int rank = 0; transport.isShared() && rank <= self.rank(); rank++) {
      ProcessId process = new ProcessId(self.job(), rank);
      if (transport.reaches(process)) {
        try {
          return transport.memoryOf(process);
        } catch (UncheckedIOException gone) {
          return null;
        }
      }
    }
    return null;
  }
}
