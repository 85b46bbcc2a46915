package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A frame in a peer's memory. It empties chunks with whichever copy is faster: the C library's need
 * not fetch a target that is out of the cache.
 */
final class MemoryFrame extends Frame {
  private final boolean libcAllowed;
  private @Nullable CopyChoice choice;

  MemoryFrame(MemorySegment peerMemory, boolean libcAllowed) {
    memory = peerMemory;
    this.libcAllowed = libcAllowed;
  }

  @Override
  public void unpack(Span target, long position, int bytes) {
    if (bytes >= CopyChoice.LEAST_BYTES && libcAllowed && target.isDense()) {
      unpackChunk(target, position, bytes);
    } else {
      super.unpack(target, position, bytes);
    }
  }

  private void unpackChunk(Span target, long position, int bytes) {
    if (choice == null) {
      choice = new CopyChoice(true, false);
    }
    boolean libc = choice.method() == CopyChoice.Method.LIBC;
    boolean timed = choice.wantsSample();
    long start = timed ? System.nanoTime() : 0;
    if (!libc || !target.unpackBulk(position, memory, offset, bytes)) {
      target.unpack(position, memory, offset, bytes);
    }
    if (timed) {
      choice.record(System.nanoTime() - start, bytes);
    }
  }
}
