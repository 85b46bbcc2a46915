package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A frame in a peer's memory, whose long payloads leave through a {@link ChunkCopier}. */
final class MemoryFrame extends Frame {
  private final MemoryPort port;
  private @Nullable ChunkCopier copier;

  MemoryFrame(MemoryPort port, MemorySegment peerMemory) {
    this.port = port;
    memory = peerMemory;
  }

  @Override
  public void unpack(Span target, long position, int bytes) {
    if (bytes < CopyChoice.LEAST_BYTES) {
      super.unpack(target, position, bytes);
      return;
    }
    if (position == 0) {
      port.lastFilled = port.transport.territory.heap.offsetOf(target);
    }
    if (copier == null) {
      copier = new ChunkCopier(port, false);
    }
    copier.copy(target, position, memory, offset, bytes);
  }
}
