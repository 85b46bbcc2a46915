package cohort.internal.data;

import static java.lang.Math.addExact;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

import org.jspecify.annotations.Nullable;

/** Lays out the blocks of an indexed or struct type. Throws on overflow. */
final class Placing {
  /** Blocks of more elements than this, on average, repay a kernel call each. */
  private static final int SHORT_BLOCK = 8;

  /** One for each block, or one for all. */
  private final long[] lengths;

  private final long[] displacements;
  private final long unit;
  private final ShapeBuilder builder;
  private long size;
  private long first;

  Placing(long[] lengths, long[] displacements, long unit) {
    this.lengths = lengths;
    this.displacements = displacements;
    this.unit = unit;
    builder = new ShapeBuilder(displacements.length);
  }

  /**
   * Adds the next blocks, which have one type. Returns the lowest and the highest origin of their
   * elements, or null if they have none.
   */
  TypeMap.@Nullable Range place(TypeMap type, int from, int to) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    long elements = 0;
    for (int i = from; i < to; i++) {
      long at = multiplyExact(displacements[i], unit);
      long length = length(i);
      if (length != 0) {
        long last = addExact(at, multiplyExact(length - 1, type.extent));
        low = min(low, min(at, last));
        high = max(high, max(at, last));
        elements = addExact(elements, type.shape.size == 0 ? 0 : length);
      }
    }
    if (elements != 0) {
      long sizeAfter = addExact(size, multiplyExact(elements, type.shape.size));
      addShapes(type, from, to, elements);
      size = sizeAfter;
    }
    return low > high ? null : new TypeMap.Range(low, high);
  }

  /** Short blocks of a type with gaps become a list of its elements, which are all alike. */
  private void addShapes(TypeMap type, int from, int to, long elements) {
    while (length(from) == 0) {
      from++;
    }
    if (size == 0) {
      first = displacements[from] * unit + type.first;
    }
    Shape element = type.shape;
    boolean dense = element instanceof Shape.Run && element.size == type.extent;
    boolean listed = to - from > 1 && lengths.length > 1 && elements / (to - from) < SHORT_BLOCK;
    Shape block = element;
    for (int i = from; i < to; i++) {
      long offset = displacements[i] * unit + type.first - first;
      long length = length(i);
      if (length == 0) {
        continue;
      }
      if (dense) {
        builder.addRun(offset, length * element.size);
      } else if (listed) {
        for (long n = 0; n < length; n++) {
          builder.add(offset + n * type.extent, element);
        }
      } else {
        block = block.size == length * element.size ? block : element.repeat(length, type.extent);
        builder.add(offset, block);
      }
    }
  }

  private long length(int block) {
    return lengths[lengths.length == 1 ? 0 : block];
  }

  /** The packed bytes so far. */
  long size() {
    return size;
  }

  /** The offset of the first packed byte. */
  long first() {
    return first;
  }

  Shape shape() {
    return builder.build();
  }
}
