package cohort.internal.data;

import static java.lang.Math.addExact;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.subtractExact;

import org.jspecify.annotations.Nullable;

/**
 * The standard's type map in compressed form, and the constructors from which all others follow.
 * Each throws {@link ArithmeticException} if a size, a bound or the nesting grows too large.
 */
public final class TypeMap {
  /** Packing recurses once for each level. */
  private static final int MAX_DEPTH = 500;

  final Shape shape;
  final Signature signature;

  /** The offset of the first packed byte. */
  final long first;

  /** The one predefined type that it is made of, if so. */
  final @Nullable Basis basis;

  /** A bit for each kind of array that holds one of its primitives. */
  final int carriers;

  final Range data;
  final Range bounds;
  final long extent;

  /** Whether the bounds come from resizing: such bounds override those of plain data. */
  private final boolean marked;

  private final int alignment;

  /** The bytes from low up to high. */
  record Range(long low, long high) {
    long length() {
      return subtractExact(high, low);
    }

    /** Covers copies of this range from one shift to another. */
    Range sweep(long from, long to) {
      return new Range(addExact(low, min(from, to)), addExact(high, max(from, to)));
    }

    Range union(@Nullable Range other) {
      return other == null ? this : new Range(min(low, other.low), max(high, other.high));
    }
  }

  private TypeMap(
      Shape shape,
      Signature signature,
      long first,
      @Nullable Basis basis,
      int carriers,
      Range data,
      @Nullable Range markers,
      int alignment) {
    if (max(shape.depth, signature.depth) > MAX_DEPTH) {
      throw new ArithmeticException("more than " + MAX_DEPTH + " levels of nesting");
    }
    this.shape = shape;
    this.signature = signature;
    this.first = first;
    this.basis = basis;
    this.carriers = carriers;
    this.data = data;
    this.alignment = alignment;
    marked = markers != null;
    long padding = Math.floorMod(-data.length(), alignment);
    bounds = markers != null ? markers : new Range(data.low, addExact(data.high, padding));
    extent = bounds.length();
  }

  /** One primitive at offset 0. */
  public static TypeMap of(Primitive primitive) {
    return new TypeMap(
        new Shape.Run(primitive.size),
        new Signature(primitive),
        0,
        new Basis(primitive, null),
        bit(primitive.carrier),
        new Range(0, primitive.size),
        null,
        primitive.carrier.width);
  }

  @SuppressWarnings("EnumOrdinal") // The bits live only in this JVM.
  static int bit(Memory carrier) {
    return 1 << carrier.ordinal();
  }

  /** A value and an index, laid out as C lays out a struct of the two. */
  public static TypeMap pair(Primitive value, Primitive index) {
    long indexAt = max(value.size, index.size);
    TypeMap struct = struct(new long[] {1, 1}, new long[] {0, indexAt}, of(value), of(index));
    return new TypeMap(
        struct.shape,
        struct.signature,
        0,
        new Basis(value, index),
        struct.carriers,
        struct.data,
        null,
        struct.alignment);
  }

  /** The distance from one element of a row to the next. */
  public long extent() {
    return extent;
  }

  /** The width of its widest number. */
  public int alignment() {
    return alignment;
  }

  /** Copies of this map, {@code stride} bytes apart. */
  public TypeMap repeat(long count, long stride) {
    if (count == 0) {
      return new TypeMap(new Shape.Run(0), signature, 0, basis, 0, new Range(0, 0), null, 1);
    }
    long last = multiplyExact(count - 1, stride);
    boolean empty = multiplyExact(count, shape.size) == 0;
    return new TypeMap(
        empty ? shape : shape.repeat(count, stride),
        signature,
        first,
        basis,
        carriers,
        empty ? data : data.sweep(0, last),
        marked ? bounds.sweep(0, last) : null,
        alignment);
  }

  /** Copies of this map, one extent apart. */
  public TypeMap contiguous(long count) {
    return count == 1 ? this : repeat(count, extent);
  }

  /** This map with other bounds. */
  public TypeMap resized(long lowerBound, long newExtent) {
    Range markers = new Range(lowerBound, addExact(lowerBound, newExtent));
    return new TypeMap(shape, signature, first, basis, carriers, data, markers, alignment);
  }

  /** Blocks at byte displacements. A single length serves for all the blocks. */
  public static TypeMap struct(long[] lengths, long[] displacements, TypeMap... types) {
    return blocks(lengths, displacements, 1, types);
  }

  /** As {@link #struct}, with blocks of this map at displacements of {@code unit} bytes each. */
  public TypeMap indexed(long[] lengths, long[] displacements, long unit) {
    return blocks(lengths, displacements, unit, this);
  }

  /** Takes adjacent blocks of one type together, so that a block costs a few instructions. */
  private static TypeMap blocks(long[] lengths, long[] displacements, long unit, TypeMap... types) {
    Placing placing = new Placing(lengths, displacements, unit);
    Signature.Builder signature = new Signature.Builder();
    Basis basis = types.length == 0 ? null : types[0].basis;
    Range data = null;
    Range markers = null;
    int carriers = 0;
    int alignment = 1;
    for (int from = 0, to; from < displacements.length; from = to) {
      TypeMap type = types[from];
      to = types.length == 1 ? displacements.length : from + 1;
      while (to < types.length && types[to] == type) {
        to++;
      }
      long sizeBefore = placing.size();
      Range origins = placing.place(type, from, to);
      if (origins != null && type.marked) {
        markers = type.bounds.sweep(origins.low, origins.high).union(markers);
      }
      if (origins == null || type.shape.size == 0) {
        continue;
      }
      data = type.data.sweep(origins.low, origins.high).union(data);
      if (sizeBefore == 0) {
        basis = type.basis;
      } else if (basis != null && !basis.matches(type.basis)) {
        basis = null;
      }
      signature.add(type.signature, placing.size() - sizeBefore);
      carriers |= type.carriers;
      alignment = max(alignment, type.alignment);
    }
    return new TypeMap(
        placing.shape(),
        signature.build(),
        placing.first(),
        basis,
        carriers,
        data == null ? new Range(0, 0) : data,
        markers,
        alignment);
  }

  /**
   * One dimension of an array of {@code size} copies of this map, of which only some are taken:
   * blocks of {@code block} copies, one every {@code period}, from {@code start} up to {@code end}.
   */
  public TypeMap select(long size, long start, long end, long block, long period) {
    long reach = max(0, end - start);
    long whole = reach < block ? 0 : (reach - block) / period + 1;
    long tailStart = multiplyExact(whole, period);
    long tail = max(0, reach - tailStart);
    TypeMap blocks =
        whole == 0
            ? contiguous(0)
            : contiguous(block).repeat(whole, whole == 1 ? 0 : multiplyExact(period, extent));
    long[] displacements = {
      whole == 0 ? 0 : multiplyExact(start, extent),
      tail == 0 ? 0 : multiplyExact(start + tailStart, extent)
    };
    return struct(new long[] {1}, displacements, blocks, contiguous(tail))
        .resized(0, multiplyExact(size, extent));
  }
}
