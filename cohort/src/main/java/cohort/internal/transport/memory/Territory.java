package cohort.internal.transport.memory;

import cohort.internal.os.SharedMemory;
import cohort.internal.transport.EndpointId;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The shared memory that one process owns, and its allocator. A process writes payloads only here;
 * its peers map it to read them. Thread-safe, and off the message path.
 *
 * <pre>
 * 0        the process's {@link Bell}
 * 128      the {@link HeadCount}, in the first process of a host
 * 4 KiB    a {@link Door} for each endpoint
 * HEAP     channels, rings and chunks, carved as they are needed
 * </pre>
 */
final class Territory {
  static final long BYTES = 1L << 31;
  static final long BELL = 0;
  static final long HEAD_COUNT = 128;
  static final long NONE = -1;

  private static final long DOORS = 4096;
  private static final long HEAP = DOORS + (long) EndpointId.SLOTS * Door.BYTES;
  static final long USUAL_BUDGET = 256L << 20;
  private static final long MOST_RING_BYTES = 32L << 20;

  final SharedMemory shared;
  private final ArrayDeque<Chunk> freeChunks = new ArrayDeque<>();
  private final long budget;
  private long ringBytes;
  private long chunkBytes;
  private long low = HEAP;
  private long high = BYTES;

  /** Rings and chunks together stay within the budget; 0 fits it to the room on this host. */
  Territory(SharedMemory shared, long budget, int processesOnHost) {
    this.shared = shared;
    this.budget =
        budget > 0
            ? Math.min(budget, BYTES / 2)
            : Math.min(USUAL_BUDGET, shared.room() / processesOnHost / 4 * 3);
  }

  static long door(int endpointIndex) {
    return DOORS + (long) endpointIndex * Door.BYTES;
  }

  /** How many chunks the whole process may have. */
  long chunkLimit() {
    return (budget - ringLimit()) / Chunk.BYTES;
  }

  private long ringLimit() {
    return Math.min(MOST_RING_BYTES, budget / 3);
  }

  /** Channels are tiny and a link cannot do without one, so the budget does not count them. */
  synchronized long newChannel() {
    if (low + Channel.BYTES > high - (budget - ringBytes - chunkBytes)) {
      throw new IllegalStateException(
          "this process's endpoints have opened "
              + (low - HEAP) / Channel.BYTES
              + " channels,"
              + " and shared memory has room for no more");
    }
    low += Channel.BYTES;
    return low - Channel.BYTES;
  }

  /** A large ring for a busy link, or {@link #NONE}. */
  synchronized long newRing() {
    if (ringBytes + Ring.LARGE_BYTES > ringLimit()) {
      return NONE;
    }
    ringBytes += Ring.LARGE_BYTES;
    high -= Ring.LARGE_BYTES;
    return high;
  }

  synchronized @Nullable Chunk takeChunk() {
    if (freeChunks.isEmpty() && chunkBytes / Chunk.BYTES < chunkLimit()) {
      chunkBytes += Chunk.BYTES;
      high -= Chunk.BYTES;
      return new Chunk(high);
    }
    return freeChunks.pollLast();
  }

  synchronized void giveBack(Chunk chunk) {
    freeChunks.addLast(chunk);
  }
}
