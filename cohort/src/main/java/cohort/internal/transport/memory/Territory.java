package cohort.internal.transport.memory;

import cohort.ErrorClass;
import cohort.MpiException;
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
 * 256      the {@link Vigil}, there too
 * 4 KiB    a {@link Door} for each endpoint
 * HEAP     channels, rings and chunks, carved as they are needed
 * BYTES    the {@link SharedHeap}
 * </pre>
 */
final class Territory {
  static final long BYTES = 1L << 31;
  static final long FILE_BYTES = BYTES + SharedHeap.MOST_BYTES;
  static final long BELL = 0;
  static final long HEAD_COUNT = 128;
  static final long VIGIL = 256;
  static final long NONE = -1;

  static final long DOORS = 4096;
  private static final long HEAP = DOORS + (long) EndpointId.SLOTS * Door.BYTES;
  static final long USUAL_BUDGET = 256L << 20;
  private static final long MOST_RING_BYTES = 32L << 20;

  final SharedMemory shared;
  final SharedHeap heap;
  private final ArrayDeque<Chunk> freeChunks = new ArrayDeque<>();
  private final ArrayDeque<Long> freeChannels = new ArrayDeque<>(0);
  private final ArrayDeque<Long> freeRings = new ArrayDeque<>(0);
  private final boolean fitted;
  private final int processesOnHost;
  private volatile long budget;
  private long ringBytes;
  private long chunkBytes;

  /** This process's share of the file system. To touch a page beyond that could be a SIGBUS. */
  private final long room;

  private long low = HEAP;
  private long high = BYTES;
  private int doors;

  /** Rings and chunks together stay within the budget; 0 fits it to the room on this host. */
  Territory(SharedMemory shared, long budget, int processesOnHost) {
    this.shared = shared;
    this.processesOnHost = processesOnHost;
    fitted = budget <= 0;
    this.budget = fitted ? share(0) : Math.min(budget, BYTES / 2);
    long share = shared.room() / processesOnHost;
    // Buffers that wait for the collector count against no limit of the JVM's, so they need one.
    long mostGarbage = Runtime.getRuntime().maxMemory() / 2;
    long forLinks = Math.max(budget, USUAL_BUDGET);
    long heapBytes =
        Math.clamp((share - 2 * forLinks) / 2, 0, Math.min(SharedHeap.MOST_BYTES, mostGarbage));
    heap = new SharedHeap(shared, BYTES, heapBytes, processesOnHost * forLinks, mostGarbage);
    room = share - heapBytes;
  }

  /** Refits the budget for processes of other jobs. What is in use already stays. */
  synchronized void makeRoomFor(int guests) {
    if (fitted) {
      budget = share(guests);
    }
  }

  private long share(int guests) {
    return Math.min(USUAL_BUDGET, shared.room() / (processesOnHost + guests) / 4 * 3);
  }

  static long door(int endpointIndex) {
    return DOORS + (long) endpointIndex * Door.BYTES;
  }

  /** Counts the pages of an endpoint's door. */
  synchronized void openDoor(int endpointIndex) {
    if (endpointIndex >= EndpointId.SLOTS) {
      throw new MpiException(
          ErrorClass.ARG, "a process can have at most " + EndpointId.SLOTS + " endpoints");
    }
    if (endpointIndex >= doors) {
      requireRoom(Door.BYTES);
      doors = endpointIndex + 1;
    }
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
    if (!freeChannels.isEmpty()) {
      return zeroed(freeChannels.removeLast(), Channel.BYTES);
    }
    if (low + Channel.BYTES > high - (budget - ringBytes - chunkBytes)) {
      throw full("Use more processes, with fewer endpoints each");
    }
    requireRoom(Channel.BYTES);
    low += Channel.BYTES;
    return low - Channel.BYTES;
  }

  private long bytesInUse() {
    // Two pages more, for where the doors and the channels end.
    return door(doors) + 2 * DOORS + (low - HEAP) + (BYTES - high);
  }

  /** Links can do without rings and chunks, so those leave the last quarter to channels. */
  private boolean canSpare(long bytes) {
    return bytesInUse() + bytes <= room / 4 * 3;
  }

  private void requireRoom(long bytes) {
    if (bytesInUse() + bytes > room) {
      throw full(
          "Enlarge /dev/shm, of which its share is %d KiB, or run with --enable-native-access"
              .formatted(room >> 10));
    }
  }

  private MpiException full(String remedy) {
    return new MpiException(
        ErrorClass.NO_MEM,
        "this process's shared memory is full, with %d endpoints that send to %d peers in all. %s"
            .formatted(doors, (low - HEAP) / Channel.BYTES, remedy));
  }

  /** A large ring for a busy link, or {@link #NONE}. */
  synchronized long newRing() {
    if (!freeRings.isEmpty()) {
      return zeroed(freeRings.removeLast(), Ring.LARGE_BYTES);
    }
    if (ringBytes + Ring.LARGE_BYTES > ringLimit() || !canSpare(Ring.LARGE_BYTES)) {
      return NONE;
    }
    ringBytes += Ring.LARGE_BYTES;
    high -= Ring.LARGE_BYTES;
    return high;
  }

  synchronized @Nullable Chunk takeChunk() {
    if (freeChunks.isEmpty() && chunkBytes / Chunk.BYTES < chunkLimit() && canSpare(Chunk.BYTES)) {
      chunkBytes += Chunk.BYTES;
      high -= Chunk.BYTES;
      return new Chunk(high);
    }
    return freeChunks.pollLast();
  }

  synchronized void giveBack(Chunk chunk) {
    freeChunks.addLast(chunk);
  }

  /** Takes back a channel whose reader has gone, with its large ring or {@link #NONE}. */
  synchronized void giveBack(long channel, long ring) {
    freeChannels.addLast(channel);
    if (ring != NONE) {
      freeRings.addLast(ring);
    }
  }

  private long zeroed(long offset, long bytes) {
    shared.memory().asSlice(offset, bytes).fill((byte) 0);
    return offset;
  }
}
