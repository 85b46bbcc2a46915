package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/** The compiled, immutable form of a datatype. Sizes, bounds and offsets are in bytes. */
public final class Plan {
  /** Plain bytes. */
  public static final Plan BYTES = new Plan(TypeMap.of(Primitive.BYTE), null);

  final Shape shape;
  final long size;
  final long extent;

  /** The offset of the first packed byte from an element's origin. */
  final long first;

  /** Whether one element is one run. */
  final boolean run;

  final boolean dense;
  final TypeMap map;
  final @Nullable Typed owner;

  /** The predefined operations bound so far. They are immutable, so a race is harmless. */
  final @Nullable Reduction[] reductions = new Reduction[Arithmetic.OPERATIONS];

  private final long dataLow;
  private final long dataHigh;
  private final int carriers;

  Plan(TypeMap map, @Nullable Typed owner) {
    this.map = map;
    this.owner = owner;
    shape = map.shape;
    size = shape.size;
    extent = map.extent;
    first = map.first;
    run = shape instanceof Shape.Run;
    dense = run && (size == extent || size == 0);
    dataLow = map.data.low();
    dataHigh = map.data.high();
    carriers = map.carriers;
  }

  /** The plan of a datatype. */
  public static Plan of(Typed datatype) {
    return datatype.plan;
  }

  /** The plan of a buffer's datatype. */
  public static Plan of(Described buffer) {
    return buffer.plan;
  }

  /** The datatype, for error messages. */
  public String typeName() {
    return owner == null ? "bytes" : owner.toString();
  }

  /** The type map, to build other types from. */
  public TypeMap map() {
    return map;
  }

  /** The packed size of one element. */
  public long size() {
    return size;
  }

  /** The distance from one element to the next. */
  public long extent() {
    return extent;
  }

  /** Where an element's extent starts. */
  public long lowerBound() {
    return map.bounds.low();
  }

  /** The offset of an element's lowest byte. */
  public long trueLowerBound() {
    return dataLow;
  }

  /** The offset just past an element's highest byte. */
  public long trueUpperBound() {
    return dataHigh;
  }

  /** The distance between the true bounds. */
  public long trueExtent() {
    return dataHigh - dataLow;
  }

  /** Whether the packed stream of any number of elements is one run, from the true lower bound. */
  public boolean isDense() {
    return dense;
  }

  /** About how many runs of memory one element has. */
  public long runs() {
    return shape.runs;
  }

  /** Whether each byte of an element lies after the one that is packed before it. */
  public boolean ascends() {
    return shape.ascendsTo() >= 0;
  }

  /** Adjacent primitives of one kind in a packed stream. */
  public record Alike(Primitive primitive, long bytes) {}

  /** The primitives of one kind from a position of a packed stream on, within a limit. */
  public Alike alikeAt(long position, long limit) {
    return map.signature.alikeAt(position, limit);
  }

  /** The one predefined type that this is made of, or null if it mixes several. */
  public @Nullable Basis basis() {
    return map.basis;
  }

  /** Whether an array of this kind holds every primitive in the type. */
  public boolean isCarriedBy(Memory kind) {
    return (carriers & ~TypeMap.bit(kind)) == 0;
  }

  /** Whether both types are made of the same primitives, as far as can be told at once. */
  public boolean hasPrimitivesOf(Plan other) {
    Basis basis = basis();
    return basis != null ? basis.matches(other.basis()) : carriers == other.carriers;
  }

  /** The number of primitives in the first bytes of a packed stream; -1 if that splits one. */
  public long elementsIn(long bytes) {
    return size == 0 ? 0 : map.signature.elementsIn(bytes);
  }

  /** The packed size of the first primitives of a stream. Throws on overflow. */
  public long bytesOf(long elements) {
    return size == 0 ? 0 : map.signature.bytesOf(elements);
  }

  /**
   * Whether {@code count} elements with their origin at {@code offset} lie within {@code capacity}
   * bytes. False for a negative count, and if anything overflows.
   */
  public boolean fits(long offset, long count, long capacity) {
    if (((offset | count | size | extent | dataLow | dataHigh) >>> 31) != 0
        || count == 0
        || size == 0) {
      return fitsAnyhow(offset, count, capacity);
    }
    return offset + (count - 1) * extent + dataHigh <= capacity;
  }

  private boolean fitsAnyhow(long offset, long count, long capacity) {
    if (count <= 0 || size == 0) {
      return count >= 0 && offset >= 0 && offset <= capacity;
    }
    try {
      TypeMap.Range touched =
          map.data.sweep(offset, Math.addExact(offset, Math.multiplyExact(count - 1, extent)));
      return touched.low() >= 0 && touched.high() <= capacity && count <= Long.MAX_VALUE / size;
    } catch (ArithmeticException overflow) {
      return false;
    }
  }
}
