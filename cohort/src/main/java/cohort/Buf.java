package cohort;

import cohort.internal.data.Described;
import cohort.internal.data.External32;
import cohort.internal.data.Memory;
import cohort.internal.data.Span;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Memory that a call reads or writes: the standard's buffer, count and datatype in one immutable
 * value. It refers to the memory and never copies it, and is cheap enough to make for each call.
 *
 * <p>A count is in elements of the datatype. An offset is an index into the array or NIO buffer; a
 * segment has no elements of its own, so there it is in extents of the datatype. A {@code byte[]},
 * a {@code ByteBuffer} or a segment can hold any datatype, and other memory only types made of its
 * own primitive. Every factory checks bounds and types, and throws {@link MpiException}.
 */
public final class Buf extends Described {
  /** No data: for an empty message, or an argument that this rank does not use. */
  public static final Buf EMPTY = of(new byte[0]);

  private final Datatype type;

  private Buf(Memory kind, Object base, long byteOffset, long count, Datatype type) {
    super(kind, base, byteOffset, count, type);
    this.type = type;
  }

  /** A whole array. */
  public static Buf of(byte[] array) {
    return new Buf(Memory.BYTES, array, 0, BufChecks.present(array).length, Datatype.BYTE);
  }

  /** Part of an array. */
  public static Buf of(byte[] array, long offset, long count) {
    return part(Memory.BYTES, array, BufChecks.present(array).length, offset, count, Datatype.BYTE);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(byte[] array, long offset, long count, Datatype type) {
    return typed(Memory.BYTES, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(short[] array) {
    return new Buf(Memory.SHORTS, array, 0, BufChecks.present(array).length, Datatype.SHORT);
  }

  /** Part of an array. */
  public static Buf of(short[] array, long offset, long count) {
    return part(
        Memory.SHORTS, array, BufChecks.present(array).length, offset, count, Datatype.SHORT);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(short[] array, long offset, long count, Datatype type) {
    return typed(Memory.SHORTS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(char[] array) {
    return new Buf(Memory.CHARS, array, 0, BufChecks.present(array).length, Datatype.CHAR);
  }

  /** Part of an array. */
  public static Buf of(char[] array, long offset, long count) {
    return part(Memory.CHARS, array, BufChecks.present(array).length, offset, count, Datatype.CHAR);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(char[] array, long offset, long count, Datatype type) {
    return typed(Memory.CHARS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(int[] array) {
    return new Buf(Memory.INTS, array, 0, BufChecks.present(array).length, Datatype.INT);
  }

  /** Part of an array. */
  public static Buf of(int[] array, long offset, long count) {
    return part(Memory.INTS, array, BufChecks.present(array).length, offset, count, Datatype.INT);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(int[] array, long offset, long count, Datatype type) {
    return typed(Memory.INTS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(long[] array) {
    return new Buf(Memory.LONGS, array, 0, BufChecks.present(array).length, Datatype.LONG);
  }

  /** Part of an array. */
  public static Buf of(long[] array, long offset, long count) {
    return part(Memory.LONGS, array, BufChecks.present(array).length, offset, count, Datatype.LONG);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(long[] array, long offset, long count, Datatype type) {
    return typed(Memory.LONGS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(float[] array) {
    return new Buf(Memory.FLOATS, array, 0, BufChecks.present(array).length, Datatype.FLOAT);
  }

  /** Part of an array. */
  public static Buf of(float[] array, long offset, long count) {
    return part(
        Memory.FLOATS, array, BufChecks.present(array).length, offset, count, Datatype.FLOAT);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(float[] array, long offset, long count, Datatype type) {
    return typed(Memory.FLOATS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(double[] array) {
    return new Buf(Memory.DOUBLES, array, 0, BufChecks.present(array).length, Datatype.DOUBLE);
  }

  /** Part of an array. */
  public static Buf of(double[] array, long offset, long count) {
    return part(
        Memory.DOUBLES, array, BufChecks.present(array).length, offset, count, Datatype.DOUBLE);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(double[] array, long offset, long count, Datatype type) {
    return typed(Memory.DOUBLES, array, BufChecks.present(array).length, offset, count, type);
  }

  /** A whole array. */
  public static Buf of(boolean[] array) {
    return new Buf(Memory.BOOLEANS, array, 0, BufChecks.present(array).length, Datatype.BOOLEAN);
  }

  /** Part of an array. */
  public static Buf of(boolean[] array, long offset, long count) {
    return part(
        Memory.BOOLEANS, array, BufChecks.present(array).length, offset, count, Datatype.BOOLEAN);
  }

  /** Elements of a datatype, from an index of an array. */
  public static Buf of(boolean[] array, long offset, long count, Datatype type) {
    return typed(Memory.BOOLEANS, array, BufChecks.present(array).length, offset, count, type);
  }

  /** The bytes of a segment. */
  public static Buf of(MemorySegment segment) {
    return inSegment(segment, 0, BufChecks.present(segment).byteSize(), Datatype.BYTE);
  }

  /** Some bytes of a segment. */
  public static Buf of(MemorySegment segment, long offset, long count) {
    return raw(segment, offset, count, Datatype.BYTE);
  }

  /** A whole segment as elements of a datatype. Its size must be a multiple of the extent. */
  public static Buf of(MemorySegment segment, Datatype type) {
    return raw(segment, 0, BufChecks.wholeCount(BufChecks.present(segment).byteSize(), type), type);
  }

  /** Elements of a datatype in a segment, after {@code offset} extents of that type. */
  public static Buf of(MemorySegment segment, long offset, long count, Datatype type) {
    return raw(segment, BufChecks.scaled(offset, BufChecks.plan(type).extent()), count, type);
  }

  /** An NIO buffer from its position to its limit. Neither is moved, now or later. */
  public static Buf of(Buffer buffer) {
    return of(buffer, 0, BufChecks.present(buffer).remaining());
  }

  /** Part of an NIO buffer. The offset counts from its position. */
  public static Buf of(Buffer buffer, long offset, long count) {
    return of(buffer, offset, count, NioBuffers.typeOf(BufChecks.present(buffer)));
  }

  /** An NIO buffer, from position to limit, as a whole number of elements of a datatype. */
  public static Buf of(Buffer buffer, Datatype type) {
    long bytes = NioBuffers.segment(BufChecks.present(buffer), type).byteSize();
    return of(buffer, 0, BufChecks.wholeCount(bytes, type), type);
  }

  /**
   * Elements of a datatype in an NIO buffer. The offset counts from its position. The buffer must
   * be in native byte order, unless the type is made of single bytes.
   */
  public static Buf of(Buffer buffer, long offset, long count, Datatype type) {
    MemorySegment segment = NioBuffers.segment(BufChecks.present(buffer), type);
    return raw(segment, BufChecks.scaled(offset, NioBuffers.typeOf(buffer).size()), count, type);
  }

  /**
   * Elements of a datatype in any primitive array or segment, taken as raw memory. Only the bounds
   * are checked.
   */
  public static Buf raw(@Nullable Object memory, long byteOffset, long count, Datatype type) {
    Object base = BufChecks.present(memory);
    Memory kind = BufChecks.kind(base);
    long origin = byteOffset;
    if (kind == Memory.OPAQUE) {
      MemorySegment onHeap = (MemorySegment) base;
      BufChecks.bounds(onHeap.byteSize(), byteOffset, count, type);
      base = onHeap.heapBase().orElse(onHeap);
      kind = BufChecks.kind(base);
      origin += kind == Memory.OPAQUE ? 0 : onHeap.address();
    } else {
      BufChecks.bounds(kind.capacity(base), byteOffset, count, type);
    }
    // One allocation site, since escape analysis gives up where two meet.
    return new Buf(kind, base, origin, count, type);
  }

  /** For a user's operation, whose operands are known to be in bounds. */
  static Buf unchecked(Object memory, long byteOffset, long count, Datatype type) {
    return new Buf(BufChecks.kind(memory), memory, byteOffset, count, type);
  }

  private static Buf part(
      Memory kind, Object array, int length, long offset, long count, Datatype type) {
    BufChecks.range(length, offset, count);
    return new Buf(kind, array, offset * kind.width(), count, type);
  }

  private static Buf typed(
      Memory kind, Object array, int length, long offset, long count, Datatype type) {
    BufChecks.carries(kind, type);
    long byteOffset = BufChecks.scaled(offset, kind.width());
    BufChecks.bounds((long) length * kind.width(), byteOffset, count, type);
    return new Buf(kind, array, byteOffset, count, type);
  }

  /** A heap segment gives way to its array, if it tells which that is. */
  private static Buf inSegment(MemorySegment segment, long byteOffset, long count, Datatype type) {
    Object base = segment;
    Memory kind = Memory.NATIVE;
    if (!segment.isNative()) {
      base = segment.heapBase().orElse(segment);
      kind = BufChecks.kind(base);
      byteOffset += kind == Memory.OPAQUE ? 0 : segment.address();
    }
    return new Buf(kind, base, byteOffset, count, type);
  }

  /** The number of elements. */
  public long count() {
    return countOf(this);
  }

  /** The type of the elements. */
  public Datatype type() {
    return type;
  }

  /** The bytes of data, without gaps: the size of a message, and of the packed form. */
  public long bytes() {
    return count() * type.size();
  }

  /** The primitive array or segment that holds the data, as {@link #raw} takes it. */
  public Object memory() {
    return baseOf(this);
  }

  /** Where in {@link #memory} the first element has its origin, in bytes. */
  public long byteOffset() {
    return offsetOf(this);
  }

  /**
   * The memory from the first element's origin on, as a segment. Over an array, it allows only the
   * alignment of that array's elements.
   *
   * @throws MpiException for a {@code boolean[]}, which no segment can view
   */
  public MemorySegment segment() {
    if (kindOf(this) == Memory.BOOLEANS) {
      throw new MpiException(
          ErrorClass.BUFFER, "Buf.segment: a boolean[] has no segment; use memory()");
    }
    return viewOf(this).asSlice(byteOffset());
  }

  /** Some of these elements, from the one at index {@code first}. */
  public Buf slice(long first, long count) {
    BufChecks.range(count(), first, count);
    return new Buf(kindOf(this), memory(), byteOffset() + first * type.extent(), count, type);
  }

  /**
   * Copies the data to the start of another buffer, as a message would. Their memory may overlap
   * only if neither has gaps.
   */
  public void copyTo(Buf target) {
    Span.copy(Span.of(this), 0, BufChecks.writable("copyTo", target, 0, bytes()), 0, bytes());
  }

  /**
   * Writes the data without gaps into {@code packed} ({@code MPI_Pack}). It takes exactly {@link
   * #bytes} bytes ({@code MPI_Pack_size}).
   *
   * @param position the byte of {@code packed} to start at
   * @return the position after the data
   */
  public long pack(Buf packed, long position) {
    Span.copy(
        Span.of(this), 0, BufChecks.writable("pack", packed, position, bytes()), position, bytes());
    return position + bytes();
  }

  /**
   * Fills this buffer from packed data ({@code MPI_Unpack}).
   *
   * @param position the byte of {@code packed} to start at
   * @return the position after the data
   */
  public long unpack(Buf packed, long position) {
    Span source = BufChecks.readable("unpack", packed, position, bytes());
    Span.copy(source, position, BufChecks.writable("unpack", this, 0, bytes()), 0, bytes());
    return position + bytes();
  }

  /**
   * As {@link #pack}, in the portable external32 representation, which has the same size ({@code
   * MPI_Pack_external}, {@code MPI_Pack_external_size}).
   */
  public long packExternal(Buf packed, long position) {
    External32.pack(
        Span.of(this), BufChecks.writable("packExternal", packed, position, bytes()), position);
    return position + bytes();
  }

  /** As {@link #unpack}, from external32 ({@code MPI_Unpack_external}). */
  public long unpackExternal(Buf packed, long position) {
    Span source = BufChecks.readable("unpackExternal", packed, position, bytes());
    External32.unpack(source, position, BufChecks.writable("unpackExternal", this, 0, bytes()));
    return position + bytes();
  }

  @Override
  public String toString() {
    return count()
        + " x "
        + type
        + " at byte "
        + byteOffset()
        + " of "
        + BufChecks.describe(kindOf(this));
  }
}
