package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the segments of recently used NIO buffers, because making one for each call is slow and
 * leaves garbage. A segment keeps its buffer alive, so each is held weakly, and is made again after
 * a collection. Threads share the table without a lock: a race costs only a miss.
 */
final class Views {
  private record View(Buffer buffer, MemorySegment segment) {}

  private static final class Slot extends WeakReference<View> {
    Slot(View view) {
      super(view);
    }
  }

  /** A buffer's hash picks two neighbouring slots, of which the first has the newer view. */
  private static final @Nullable Slot[] SLOTS = new Slot[2048];

  private Views() {}

  /** The whole buffer, whatever its position and limit. */
  static MemorySegment of(Buffer buffer) {
    int first = System.identityHashCode(buffer) & (SLOTS.length - 2);
    MemorySegment segment = find(first, buffer);
    return segment != null ? segment : findOrAdd(first, buffer);
  }

  @SuppressWarnings("ReferenceEquality") // A buffer's equals compares contents.
  private static @Nullable MemorySegment find(int index, Buffer buffer) {
    Slot slot = SLOTS[index];
    View view = slot == null ? null : slot.get();
    return view != null && view.buffer == buffer ? view.segment : null;
  }

  private static MemorySegment findOrAdd(int first, Buffer buffer) {
    MemorySegment segment = find(first + 1, buffer);
    if (segment == null) {
      segment = segmentOf(buffer);
      SLOTS[first + 1] = SLOTS[first];
      SLOTS[first] = new Slot(new View(buffer, segment));
    }
    return segment;
  }

  private static MemorySegment segmentOf(Buffer buffer) {
    try {
      return MemorySegment.ofBuffer(buffer.duplicate().clear());
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      throw new MpiException(
          ErrorClass.BUFFER, "a CharBuffer that wraps a string has no memory; pass a char[]", e);
    }
  }
}
