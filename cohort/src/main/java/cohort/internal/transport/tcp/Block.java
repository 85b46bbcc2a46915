package cohort.internal.transport.tcp;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** Native memory that a socket is read into or written from. */
final class Block {
  static final int SMALL = 8 << 10;

  /** Holds the longest frame behind a small block's worth of others. */
  static final int LARGE = SMALL + Wire.HEADER + Wire.MOST_PAYLOAD;

  final int size;
  final MemorySegment memory;

  /** For a block that is read into: its reader, and each run of frames not yet consumed. */
  final AtomicInteger users = new AtomicInteger();

  private final ByteBuffer buffer;

  Block(int size) {
    this.size = size;
    buffer = ByteBuffer.allocateDirect(size);
    memory = MemorySegment.ofBuffer(buffer);
  }

  /** The block's one buffer, set to a range. */
  ByteBuffer range(int from, int to) {
    return buffer.limit(to).position(from);
  }
}
