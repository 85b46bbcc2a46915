package cohort.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives objects small numbers, never 0, by which a peer's frames can name them. */
public final class Handles<T> {
  /** Volatile because a {@link Loan} reads it without the lock, for a handle that a frame gave. */
  private volatile @Nullable Object[] items = new Object[4];

  private int[] free = new int[4];
  private int freeCount;
  private int next = 1;

  public int add(T item) {
    int handle = freeCount > 0 ? free[--freeCount] : next++;
    if (handle == items.length) {
      items = Arrays.copyOf(items, 2 * handle);
      free = Arrays.copyOf(free, 2 * handle);
    }
    items[handle] = item;
    return handle;
  }

  @SuppressWarnings("unchecked") // Only add stores into the array.
  public T get(int handle) {
    return (T) Objects.requireNonNull(items[handle]);
  }

  /** A copy. */
  List<T> all() {
    List<T> all = new ArrayList<>();
    for (int handle = 1; handle < next; handle++) {
      if (items[handle] != null) {
        all.add(get(handle));
      }
    }
    return all;
  }

  public void remove(int handle) {
    items[handle] = null;
    free[freeCount++] = handle;
  }
}
