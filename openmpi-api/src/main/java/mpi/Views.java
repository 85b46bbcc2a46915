package mpi;

import cohort.Buf;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what recently used NIO buffers hold, because making a segment and checking it for each
 * call is slow and leaves garbage. A view keeps its buffer alive, so the table is held weakly, and
 * starts empty after a collection. Threads share it without a lock: a race costs only a miss.
 */
@SuppressWarnings("ReferenceEquality") // A buffer's equals compares contents.
final class Views {
  /** The most elements of one datatype that calls have asked of a buffer. */
  private record View(@Nullable Buffer buffer, Buf elements) {}

  /** A view is in the slot that its hash picks, or a newer one has pushed it to the next. */
  private static final int SLOTS = 2048;

  private static WeakReference<@Nullable View[]> table = new WeakReference<>(null);

  private Views() {}

  /** At least so many elements from the buffer's start. */
  static Buf covering(@Nullable Buffer buffer, long count, Datatype type) {
    cohort.Datatype core = Datatype.core(type);
    int slot = (System.identityHashCode(buffer) ^ type.hash) & (SLOTS - 2);
    Buf known = find(slot, buffer, count, core);
    return known != null ? known : findOrAdd(slot, buffer, count, type);
  }

  private static @Nullable Buf find(
      int slot, @Nullable Buffer buffer, long count, cohort.Datatype type) {
    @Nullable View[] views = table.get();
    View view = views == null ? null : views[slot];
    return view != null
            && view.buffer == buffer
            && view.elements.type() == type
            && count <= view.elements.count()
        ? view.elements
        : null;
  }

  private static Buf findOrAdd(int slot, @Nullable Buffer buffer, long count, Datatype type) {
    Buf known = find(slot + 1, buffer, count, Datatype.core(type));
    if (known != null) {
      return known;
    }
    // Made before the table is in hand, so that a collection that this sets off can take the table.
    View view = new View(buffer, Memory.at(buffer, 0, count, type));
    @Nullable View[] views = table.get();
    if (views == null) {
      views = new View[SLOTS];
      table = new WeakReference<>(views);
    }
    views[slot + 1] = views[slot];
    views[slot] = view;
    return view.elements;
  }
}
