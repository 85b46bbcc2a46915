package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.os.Pages;
import cohort.internal.os.SharedMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Territory} from which users get buffers. Peers have it mapped, so a long
 * message can stay where it is, and its receiver makes the only copy. The garbage collector frees a
 * buffer, which it cannot do while a send refers to it. Thread-safe.
 */
final class SharedHeap {
  static final long MOST_BYTES = 1L << 31;

  /** No message from a shorter buffer would be lent. */
  private static final long LEAST_BUFFER_BYTES = 16 << 10;

  private final SharedMemory shared;
  private final long start;
  private final long bytes;
  private final long spare;
  private final long mostGarbage;

  /** The bytes asked for, with success or not, since this last called the collector. */
  private final AtomicLong requested = new AtomicLong();

  /** The lengths of the free ranges, by their offsets in {@link #mapping}. None are adjacent. */
  private final TreeMap<Long, Long> free = new TreeMap<>();

  /** A mapping of its own, since buffers outlive the transport. Empty until the first of them. */
  private volatile MemorySegment mapping = MemorySegment.NULL;

  /**
   * @param spare what to leave free in the file system, for pages whose lack would be a SIGBUS
   * @param mostGarbage how much must have been asked for before a lack of room calls the collector
   */
  SharedHeap(SharedMemory shared, long start, long bytes, long spare, long mostGarbage) {
    this.shared = shared;
    this.start = start;
    this.bytes = bytes & -Pages.ALIGNMENT;
    this.spare = spare;
    this.mostGarbage = mostGarbage;
    free.put(0L, this.bytes);
  }

  /** Zeroed memory that starts on a page, or null if it should come from elsewhere. */
  @SuppressWarnings("restricted") // Pages are available only with native access.
  @Nullable MemorySegment allocate(long size) {
    if (size < LEAST_BUFFER_BYTES || size > bytes || !Pages.areAvailable()) {
      return null;
    }
    long length = Math.ceilDiv(size, Pages.ALIGNMENT) * Pages.ALIGNMENT;
    requested.addAndGet(length);
    MemorySegment pages = shared.roomLeft() - length >= spare ? carve(length) : null;
    if (pages == null) {
      collectIfDue();
      return null;
    }
    if (!Pages.populate(pages)) {
      release(pages);
      return null;
    }
    // From a bare address, because the JDK takes a buffer over a mapped segment for a file's.
    return MemorySegment.ofAddress(pages.address())
        .reinterpret(size, Arena.ofAuto(), _ -> release(pages));
  }

  /** Where in the territory a span's packed stream lies, or {@link Territory#NONE}. */
  long offsetOf(Span data) {
    MemorySegment room = mapping;
    long offset = data.nativeAddress() - room.address();
    return offset >= 0 && offset < room.byteSize() ? start + offset : Territory.NONE;
  }

  /** As the JDK does for direct buffers, which could otherwise pile up on top of dead ones here. */
  private void collectIfDue() {
    if (requested.get() >= mostGarbage) {
      requested.set(0);
      System.gc();
    }
  }

  private synchronized @Nullable MemorySegment carve(long length) {
    if (mapping.byteSize() == 0) {
      try {
        mapping = shared.mapAgain(start, bytes);
      } catch (IOException noAddressSpace) {
        return null;
      }
    }
    for (Long offset = free.ceilingKey(0L); offset != null; offset = free.higherKey(offset)) {
      long rest = free.getOrDefault(offset, 0L) - length;
      if (rest >= 0) {
        free.remove(offset);
        if (rest > 0) {
          free.put(offset + length, rest);
        }
        return mapping.asSlice(offset, length);
      }
    }
    return null;
  }

  private void release(MemorySegment pages) {
    if (Pages.remove(pages)) {
      join(pages.address() - mapping.address(), pages.byteSize());
    }
  }

  private synchronized void join(long offset, long length) {
    Long after = free.remove(offset + length);
    long end = offset + length + (after == null ? 0 : after);
    Map.Entry<Long, Long> before = free.lowerEntry(offset);
    long from =
        before != null && before.getKey() + before.getValue() == offset ? before.getKey() : offset;
    free.put(from, end - from);
  }
}
