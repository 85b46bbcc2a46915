package cohort;

import cohort.internal.data.Basis;
import cohort.internal.data.Plan;
import cohort.internal.data.Primitive;
import cohort.internal.data.TypeMap;
import cohort.internal.data.Typed;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * The type and layout of one element of a buffer. Its layout is immutable, it is ready for use at
 * once and from any thread, and the collector frees it. The memory that it takes follows its
 * description, not its number of elements.
 *
 * <p>Derived types are made from the type of their elements: {@code DOUBLE.vector(rows, 1,
 * columns)}. Sizes, bounds and extents are in bytes. A constructor throws {@link MpiException} for
 * a bad argument, or if a size would overflow.
 */
public final class Datatype extends Typed implements Attributed {
  /** A {@code byte}: raw data, or a signed integer in a reduction. */
  public static final Datatype BYTE = new Datatype(Primitive.BYTE);

  /** A {@code short}. */
  public static final Datatype SHORT = new Datatype(Primitive.SHORT);

  /** A {@code char}: 16 bits, unsigned in a reduction. */
  public static final Datatype CHAR = new Datatype(Primitive.CHAR);

  /** An {@code int}. */
  public static final Datatype INT = new Datatype(Primitive.INT);

  /** A {@code long}; also the standard's address, offset and count types. */
  public static final Datatype LONG = new Datatype(Primitive.LONG);

  /** A {@code float}. */
  public static final Datatype FLOAT = new Datatype(Primitive.FLOAT);

  /** A {@code double}. */
  public static final Datatype DOUBLE = new Datatype(Primitive.DOUBLE);

  /** A {@code boolean}: one byte, true unless 0. */
  public static final Datatype BOOLEAN = new Datatype(Primitive.BOOLEAN);

  /** A {@code byte} that compares as unsigned. */
  public static final Datatype UNSIGNED_BYTE = new Datatype(Primitive.UNSIGNED_BYTE);

  /** A {@code short} that compares as unsigned. */
  public static final Datatype UNSIGNED_SHORT = new Datatype(Primitive.UNSIGNED_SHORT);

  /** An {@code int} that compares as unsigned. */
  public static final Datatype UNSIGNED_INT = new Datatype(Primitive.UNSIGNED_INT);

  /** A {@code long} that compares as unsigned. */
  public static final Datatype UNSIGNED_LONG = new Datatype(Primitive.UNSIGNED_LONG);

  /** Two {@code float}s: the real part, then the imaginary. */
  public static final Datatype FLOAT_COMPLEX = new Datatype(Primitive.FLOAT_COMPLEX);

  /** Two {@code double}s: the real part, then the imaginary. */
  public static final Datatype DOUBLE_COMPLEX = new Datatype(Primitive.DOUBLE_COMPLEX);

  /** A byte of the output of {@link Buf#pack}. */
  public static final Datatype PACKED = new Datatype(Primitive.PACKED);

  /** C's struct of a {@code short} value and an {@code int} index, with its padding. */
  public static final Datatype SHORT_INT =
      new Datatype("SHORT_INT", Primitive.SHORT, Primitive.INT);

  /** C's struct of a {@code long} value and an {@code int} index, with its padding. */
  public static final Datatype LONG_INT = new Datatype("LONG_INT", Primitive.LONG, Primitive.INT);

  /** C's struct of a {@code float} value and an {@code int} index, with its padding. */
  public static final Datatype FLOAT_INT =
      new Datatype("FLOAT_INT", Primitive.FLOAT, Primitive.INT);

  /** C's struct of a {@code double} value and an {@code int} index, with its padding. */
  public static final Datatype DOUBLE_INT =
      new Datatype("DOUBLE_INT", Primitive.DOUBLE, Primitive.INT);

  /** A value and its index as two adjacent {@code short}s. */
  public static final Datatype SHORT2 = new Datatype("SHORT2", Primitive.SHORT, Primitive.SHORT);

  /** A value and its index as two adjacent {@code int}s. */
  public static final Datatype INT2 = new Datatype("INT2", Primitive.INT, Primitive.INT);

  /** A value and its index as two adjacent {@code long}s. */
  public static final Datatype LONG2 = new Datatype("LONG2", Primitive.LONG, Primitive.LONG);

  /** A value and its index as two adjacent {@code float}s. */
  public static final Datatype FLOAT2 = new Datatype("FLOAT2", Primitive.FLOAT, Primitive.FLOAT);

  /** A value and its index as two adjacent {@code double}s. */
  public static final Datatype DOUBLE2 =
      new Datatype("DOUBLE2", Primitive.DOUBLE, Primitive.DOUBLE);

  /** The families of number that {@link #matchSize} knows. */
  public enum TypeClass {
    /** Signed integers ({@code MPI_TYPECLASS_INTEGER}). */
    INTEGER,
    /** Floating-point numbers ({@code MPI_TYPECLASS_REAL}). */
    REAL,
    /** Pairs of a real and an imaginary part ({@code MPI_TYPECLASS_COMPLEX}). */
    COMPLEX
  }

  private final TypeContents contents;
  private final String origin;
  private final Attributes attributes = new Attributes();
  private volatile String name;

  private Datatype(Primitive primitive) {
    this(TypeMap.of(primitive), new TypeContents.Named(), primitive.name());
  }

  private Datatype(String name, Primitive value, Primitive index) {
    this(TypeMap.pair(value, index), new TypeContents.Named(), name);
  }

  private Datatype(TypeMap map, TypeContents contents, String origin) {
    super(map);
    this.contents = contents;
    this.origin = origin;
    name = contents instanceof TypeContents.Named ? origin : "";
  }

  private static Datatype derive(String call, TypeContents contents) {
    return new Datatype(TypeCompiler.compile(call, contents), contents, call);
  }

  /** Elements of this type, one after another ({@code MPI_Type_contiguous}). */
  public Datatype contiguous(long count) {
    return derive("contiguous", new TypeContents.Contiguous(count, this));
  }

  /**
   * Blocks of this type whose starts are {@code stride} elements apart ({@code MPI_Type_vector}).
   */
  public Datatype vector(long count, long blockLength, long stride) {
    return derive("vector", new TypeContents.Vector(count, blockLength, stride, this));
  }

  /** As {@link #vector}, with the stride in bytes ({@code MPI_Type_create_hvector}). */
  public Datatype hvector(long count, long blockLength, long byteStride) {
    return derive("hvector", new TypeContents.Hvector(count, blockLength, byteStride, this));
  }

  /** Blocks of this type at displacements counted in elements ({@code MPI_Type_indexed}). */
  public Datatype indexed(long[] blockLengths, long[] displacements) {
    return derive(
        "indexed",
        new TypeContents.Indexed(new LongList(blockLengths), new LongList(displacements), this));
  }

  /** As {@link #indexed}, with displacements in bytes ({@code MPI_Type_create_hindexed}). */
  public Datatype hindexed(long[] blockLengths, long[] byteDisplacements) {
    return derive(
        "hindexed",
        new TypeContents.Hindexed(
            new LongList(blockLengths), new LongList(byteDisplacements), this));
  }

  /** As {@link #indexed}, with blocks of one length ({@code MPI_Type_create_indexed_block}). */
  public Datatype indexedBlock(long blockLength, long[] displacements) {
    return derive(
        "indexedBlock",
        new TypeContents.IndexedBlock(blockLength, new LongList(displacements), this));
  }

  /** As {@link #hindexed}, with blocks of one length ({@code MPI_Type_create_hindexed_block}). */
  public Datatype hindexedBlock(long blockLength, long[] byteDisplacements) {
    return derive(
        "hindexedBlock",
        new TypeContents.HindexedBlock(blockLength, new LongList(byteDisplacements), this));
  }

  /**
   * Blocks of different types ({@code MPI_Type_create_struct}). The extent is padded to the widest
   * primitive's alignment, as C pads a struct.
   */
  public static Datatype struct(long[] blockLengths, long[] byteDisplacements, Datatype... types) {
    return derive(
        "struct",
        new TypeContents.Struct(
            new LongList(blockLengths), new LongList(byteDisplacements), listOf(types)));
  }

  /**
   * A box within an array of this type ({@code MPI_Type_create_subarray}). Its extent is the whole
   * array. A subsize may be 0.
   */
  public Datatype subarray(long[] sizes, long[] subsizes, long[] starts, ArrayOrder order) {
    return derive(
        "subarray",
        new TypeContents.Subarray(
            new LongList(sizes), new LongList(subsizes), new LongList(starts), order, this));
  }

  /**
   * One process's share of an array of this type ({@code MPI_Type_create_darray}). Its extent is
   * the whole array.
   *
   * @param size the number of processes
   * @param grid the processes along each dimension; ranks fill the grid in row-major order
   */
  public Datatype darray(
      int size,
      int rank,
      long[] sizes,
      Distribution[] distributions,
      int[] grid,
      ArrayOrder order) {
    List<Integer> processes =
        Arrays.stream(TypeCompiler.present(grid, "the grid")).boxed().toList();
    return derive(
        "darray",
        new TypeContents.Darray(
            size, rank, new LongList(sizes), listOf(distributions), processes, order, this));
  }

  private static <T> List<T> listOf(T[] array) {
    return Collections.unmodifiableList(
        Arrays.asList(TypeCompiler.present(array, "an array").clone()));
  }

  /** The same data with another lower bound and extent ({@code MPI_Type_create_resized}). */
  public Datatype resized(long lowerBound, long extent) {
    return derive("resized", new TypeContents.Resized(lowerBound, extent, this));
  }

  /** An unnamed copy, with the attributes that their keys pass on ({@code MPI_Type_dup}). */
  public Datatype dup() {
    Datatype copy = derive("dup", new TypeContents.Dup(this));
    attributes.copyTo(this, copy);
    return copy;
  }

  /**
   * The datatype of a layout, whose size becomes the extent. Padding is not transferred. Unions and
   * values in foreign byte order are refused.
   */
  public static Datatype of(MemoryLayout layout) {
    return Layouts.convert(TypeCompiler.present(layout, "the layout"));
  }

  /**
   * The pair type for {@link Op#MINLOC} and {@link Op#MAXLOC}, laid out as C's struct of the two
   * ({@code MPI_Type_get_value_index}). Both must be predefined integer or real types.
   */
  public static Datatype valueIndex(Datatype value, Datatype index) {
    if (!isNumber(value) || !isNumber(index)) {
      throw new MpiException(
          ErrorClass.TYPE,
          "Datatype.valueIndex: "
              + value
              + " and "
              + index
              + " are not both predefined integer or real types");
    }
    Basis wanted = new Basis(value.primitive(), index.primitive());
    for (Datatype named :
        List.of(SHORT_INT, LONG_INT, FLOAT_INT, DOUBLE_INT, SHORT2, INT2, LONG2, FLOAT2, DOUBLE2)) {
      if (wanted.matches(Plan.of(named).basis())) {
        return named;
      }
    }
    return derive("valueIndex", new TypeContents.ValueIndex(value, index));
  }

  private static boolean isNumber(Datatype type) {
    Basis basis = Plan.of(TypeCompiler.present(type, "a datatype")).basis();
    return type.isPredefined()
        && basis != null
        && basis.index() == null
        && basis.value().isOrdered();
  }

  /** The predefined type of a family with this size in bytes ({@code MPI_Type_match_size}). */
  public static Datatype matchSize(TypeClass family, int size) {
    List<Datatype> members =
        switch (family) {
          case INTEGER -> List.of(BYTE, SHORT, INT, LONG);
          case REAL -> List.of(FLOAT, DOUBLE);
          case COMPLEX -> List.of(FLOAT_COMPLEX, DOUBLE_COMPLEX);
        };
    for (Datatype member : members) {
      if (member.size() == size) {
        return member;
      }
    }
    throw new MpiException(
        ErrorClass.ARG, "Datatype.matchSize: none of " + members + " has " + size + " bytes");
  }

  /**
   * The byte displacement of a slice within a segment, for use in a constructor ({@code
   * MPI_Get_address} and {@code MPI_Aint_diff}).
   */
  public static long displacement(MemorySegment whole, MemorySegment part) {
    long displacement = part.address() - whole.address();
    boolean inside = displacement >= 0 && displacement <= whole.byteSize() - part.byteSize();
    if (!inside || (part.byteSize() > 0 && whole.asOverlappingSlice(part).isEmpty())) {
      throw new MpiException(
          ErrorClass.ARG, "Datatype.displacement: " + part + " is not within " + whole);
    }
    return displacement;
  }

  /** The bytes of data in one element, without gaps ({@code MPI_Type_size}). */
  public long size() {
    return Plan.of(this).size();
  }

  /** The distance from one element to the next ({@code MPI_Type_get_extent}). */
  public long extent() {
    return Plan.of(this).extent();
  }

  /** Where the extent starts, relative to an element's origin ({@code MPI_Type_get_extent}). */
  public long lowerBound() {
    return Plan.of(this).lowerBound();
  }

  /** Where the extent ends. */
  public long upperBound() {
    return lowerBound() + extent();
  }

  /** Where the data starts, whatever the resizing ({@code MPI_Type_get_true_extent}). */
  public long trueLowerBound() {
    return Plan.of(this).trueLowerBound();
  }

  /** The distance from the first byte of data past the last ({@code MPI_Type_get_true_extent}). */
  public long trueExtent() {
    return Plan.of(this).trueExtent();
  }

  /**
   * The whole elements in a message of this many bytes; empty if there is a part of one ({@code
   * MPI_Get_count}).
   */
  public OptionalLong countIn(long bytes) {
    if (size() == 0) {
      return bytes == 0 ? OptionalLong.of(0) : OptionalLong.empty();
    }
    return bytes >= 0 && bytes % size() == 0
        ? OptionalLong.of(bytes / size())
        : OptionalLong.empty();
  }

  /**
   * The primitives in a message of this many bytes; empty if there is a part of one ({@code
   * MPI_Get_elements}). A complex number is one primitive, and a value-index pair is two.
   */
  public OptionalLong elementsIn(long bytes) {
    long elements = bytes < 0 ? -1 : Plan.of(this).elementsIn(bytes);
    return elements < 0 ? OptionalLong.empty() : OptionalLong.of(elements);
  }

  /** The bytes in a message of this many primitives: the inverse of {@link #elementsIn}. */
  public long bytesOf(long elements) {
    if (elements < 0) {
      throw new MpiException(
          ErrorClass.COUNT, "Datatype.bytesOf: count " + elements + " is negative");
    }
    try {
      return Plan.of(this).bytesOf(elements);
    } catch (ArithmeticException e) {
      throw new MpiException(
          ErrorClass.VALUE_TOO_LARGE,
          "Datatype.bytesOf: " + elements + " primitives overflow a long",
          e);
    }
  }

  /** How this type was made ({@code MPI_Type_get_envelope}, {@code MPI_Type_get_contents}). */
  public TypeContents contents() {
    return contents;
  }

  /** Whether this is one of the constants of this class, or a value-index pair. */
  public boolean isPredefined() {
    return contents instanceof TypeContents.Named || contents instanceof TypeContents.ValueIndex;
  }

  /** The name; that of a derived type is empty until set ({@code MPI_Type_get_name}). */
  public String name() {
    return name;
  }

  /** Names this type in error messages ({@code MPI_Type_set_name}). */
  public void setName(String name) {
    this.name = TypeCompiler.present(name, "the name");
  }

  @Override
  public Attributes attributes() {
    return attributes;
  }

  /**
   * Deletes the attributes, which runs their callbacks ({@code MPI_Type_free}). Nothing else needs
   * freeing, so the type stays usable.
   */
  public void free() {
    if (isPredefined()) {
      throw new MpiException(ErrorClass.TYPE, "Datatype.free: " + this + " is predefined");
    }
    attributes.clear(this);
  }

  /** The primitive of a basic type. */
  Primitive primitive() {
    return Objects.requireNonNull(Plan.of(this).basis()).value();
  }

  @Override
  public String toString() {
    if (!name.isEmpty()) {
      return name;
    }
    Basis basis = Plan.of(this).basis();
    if (basis == null) {
      return origin + " of mixed types";
    }
    return origin + " of " + basis.value() + (basis.index() == null ? "" : " and " + basis.index());
  }
}
