package cohort.internal.data;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Recent views of memory, for the kernels whose own views the JIT would not make vanish: a loop is
 * compiled before the JDK's factories have a profile, and a downcall keeps its arguments' sessions.
 * They are kept so that a steady loop makes no garbage, and weakly so that they keep no memory
 * alive. For one thread.
 */
final class Views {
  private static final int CAPACITY = 32;

  private record Entry(Object base, Object view) {}

  private final @Nullable WeakReference<?>[] entries = new WeakReference<?>[CAPACITY];
  private int next;

  /** A segment over an array; any other base stays as it is. */
  @SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
  Object of(Object base, Memory kind) {
    if (!kind.makesViews()) {
      return base;
    }
    for (int age = 1; age <= CAPACITY; age++) {
      WeakReference<?> reference = entries[(next - age) & (CAPACITY - 1)];
      if (reference != null && reference.get() instanceof Entry entry && entry.base == base) {
        return entry.view;
      }
    }
    Object view = kind.view(base);
    entries[next++ & (CAPACITY - 1)] = new WeakReference<>(new Entry(base, view));
    return view;
  }
}
