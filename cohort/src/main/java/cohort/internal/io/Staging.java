package cohort.internal.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Native memory that grows on demand, and that the collector frees. For one thread at a time. */
final class Staging {
  /** The most that an independent transfer stages at once. */
  static final int BATCH = 1 << 20;

  /** As much as stays in a core's cache between two copies. */
  static final int CACHED = 256 << 10;

  private @Nullable MemorySegment memory;

  /** Room for so many bytes. What it held may be lost. */
  MemorySegment of(long bytes) {
    MemorySegment room = memory;
    if (room == null || room.byteSize() < bytes) {
      room = Arena.ofAuto().allocate(Long.highestOneBit(Math.max(1, 2 * bytes - 1)), 64);
      memory = room;
    }
    return room.asSlice(0, bytes);
  }
}
