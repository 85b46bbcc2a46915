package cohort.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects parts in packed order, joins runs that touch, and notices a regular pattern. No part is
 * empty, and the first has offset 0.
 */
final class ShapeBuilder {
  private long[] offsets;

  /** The packed position of each part, and then the size. */
  private long[] starts;

  /** Null for a run, and null as a whole while all parts are runs. */
  private @Nullable Shape @Nullable [] parts;

  private int count;

  ShapeBuilder(int expectedParts) {
    offsets = new long[expectedParts];
    starts = new long[expectedParts + 1];
  }

  void addRun(long offset, long length) {
    if (count > 0 && isRun(count - 1) && offsets[count - 1] + length(count - 1) == offset) {
      starts[count] += length;
    } else {
      append(offset, length);
    }
  }

  void add(long offset, Shape part) {
    if (part instanceof Shape.Run) {
      addRun(offset, part.size);
      return;
    }
    append(offset, part.size);
    if (parts == null) {
      parts = new Shape[offsets.length];
    }
    parts[count - 1] = part;
  }

  private void append(long offset, long length) {
    if (count == offsets.length) {
      resize(Math.multiplyExact(2, count));
    }
    offsets[count] = offset;
    starts[count + 1] = starts[count] + length;
    count++;
  }

  private void resize(int capacity) {
    offsets = Arrays.copyOf(offsets, capacity);
    starts = Arrays.copyOf(starts, capacity + 1);
    if (parts != null) {
      parts = Arrays.copyOf(parts, capacity);
    }
  }

  Shape build() {
    if (count <= 1) {
      return count == 0 ? new Shape.Run(0) : part(0);
    }
    if (count < offsets.length) {
      resize(count);
    }
    if (areAlike()) {
      return areEvenlySpaced() ? part(0).repeat(count, offsets[1]) : new Listed(offsets, part(0));
    }
    if (parts == null) {
      return new Blocks(offsets, starts, null, count, 1);
    }
    Shape[] all = new Shape[count];
    long runs = 0;
    int deepest = 0;
    for (int i = 0; i < count; i++) {
      all[i] = part(i);
      runs += all[i].runs;
      deepest = Math.max(deepest, all[i].depth);
    }
    return new Blocks(offsets, starts, all, runs, deepest + 1);
  }

  private boolean areAlike() {
    for (int i = 1; i < count; i++) {
      if (length(i) != length(0) || (parts != null && parts[i] != parts[0])) {
        return false;
      }
    }
    return true;
  }

  private boolean areEvenlySpaced() {
    for (int i = 2; i < count; i++) {
      if (offsets[i] - offsets[i - 1] != offsets[1]) {
        return false;
      }
    }
    return true;
  }

  private boolean isRun(int i) {
    return parts == null || parts[i] == null;
  }

  private long length(int i) {
    return starts[i + 1] - starts[i];
  }

  private Shape part(int i) {
    Shape part = parts == null ? null : parts[i];
    return part != null ? part : new Shape.Run(length(i));
  }
}
