package cohort.internal.data;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Recent views of memory, for the kernels whose own views the JIT would not make vanish: a loop is
 * compiled before the JDK's factories have a profile, and a downcall keeps its arguments' sessions.
 * They are kept so that a steady loop makes no garbage, and weakly so that they keep no memory
 * alive. For one thread.
 */
final class Views {
  private static final int CAPACITY = 32;

  /** A buffer cannot span 2 GiB, so it views one window; windows overlap by a kernel's batch. */
  private static final long WINDOW = 1L << 30;

  private record Entry(Object base, long window, Memory carrier, Object view) {}

  private final @Nullable WeakReference<?>[] entries = new WeakReference<?>[CAPACITY];
  private int next;

  /** The index in its buffer of the value at a byte offset, which is a multiple of the width. */
  static int index(long at, Memory carrier) {
    return (int) (at % WINDOW) / carrier.width;
  }

  /** A float or double buffer that holds a batch of values from an offset of a native segment. */
  Object ofReals(Object segment, long at, Memory carrier) {
    long window = at - at % WINDOW;
    Object view = find(segment, window, carrier);
    return view != null
        ? view
        : add(segment, window, carrier, buffer((MemorySegment) segment, window, carrier));
  }

  /** A segment over an array; any other base stays as it is. */
  Object of(Object base, Memory kind) {
    if (!kind.makesViews()) {
      return base;
    }
    Object view = find(base, 0, kind);
    return view != null ? view : add(base, 0, kind, kind.view(base));
  }

  @SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
  private @Nullable Object find(Object base, long window, Memory carrier) {
    for (int age = 1; age <= CAPACITY; age++) {
      WeakReference<?> reference = entries[(next - age) & (CAPACITY - 1)];
      if (reference != null
          && reference.get() instanceof Entry entry
          && entry.base == base
          && entry.window == window
          && entry.carrier == carrier) {
        return entry.view;
      }
    }
    return null;
  }

  private Object add(Object base, long window, Memory carrier, Object view) {
    entries[next++ & (CAPACITY - 1)] = new WeakReference<>(new Entry(base, window, carrier, view));
    return view;
  }

  private static Object buffer(MemorySegment segment, long window, Memory carrier) {
    long length = Math.min(WINDOW + Vectoriser.BATCH, segment.byteSize() - window);
    ByteBuffer bytes =
        segment.asSlice(window, length).asByteBuffer().order(ByteOrder.nativeOrder());
    return carrier == Memory.DOUBLES ? bytes.asDoubleBuffer() : bytes.asFloatBuffer();
  }
}
