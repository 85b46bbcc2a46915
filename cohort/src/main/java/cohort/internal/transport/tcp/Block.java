package cohort.internal.transport.tcp;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** Native memory that a socket is read into or written from. */
final class Block {
  static final int SMALL = 8 << 10;

  /** Fits the second-level cache, and holds the longest packed frame. */
  static final int LARGE = SMALL + (256 << 10);

  /** Holds what a full socket has left of any frame, behind a large block's worth. */
  static final int HUGE = LARGE + Framing.MOST_PAYLOAD;

  final int size;
  final MemorySegment memory;
  final long address;

  /** For a block that is read into: its reader, and each run of frames not yet consumed. */
  final AtomicInteger users = new AtomicInteger();

  private final ByteBuffer buffer;

  Block(int size) {
    this.size = size;
    buffer = ByteBuffer.allocateDirect(size);
    memory = MemorySegment.ofBuffer(buffer);
    address = memory.address();
  }

  /** The block's one buffer, set to a range. */
  ByteBuffer range(int from, int to) {
    return buffer.limit(to).position(from);
  }
}
