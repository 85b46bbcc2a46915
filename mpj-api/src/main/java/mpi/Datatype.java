package mpi;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A layout of elements of one base type. Sizes, bounds and displacements count those elements. */
public class Datatype {
  /** The number of the base type. */
  public final int baseType;

  final Base base;
  final cohort.Datatype core;
  final Class<?> holder;
  final int shift;

  /** The elements in one item. */
  final int size;

  /** Whether items lie one after another from the offset, in order and with no gaps. */
  final boolean dense;

  private final boolean boxed;

  Datatype(Base base, cohort.Datatype core) {
    this.base = base;
    this.core = core;
    baseType = base.code;
    holder = base.holder;
    shift = base.shift;
    if (core.size() >> shift > Integer.MAX_VALUE) {
      throw new MPIException(
          "the datatype has more than the "
              + Integer.MAX_VALUE
              + " elements that an array can hold");
    }
    size = (int) (core.size() >> shift);
    dense = core.isPredefined();
    boxed = base == Base.OBJECT || base == Base.PACKED;
  }

  static Datatype marker() {
    return new Datatype(Base.NONE, cohort.Datatype.BYTE.contiguous(0));
  }

  /** Whether the data is objects, which no {@code Buf} can describe. */
  static boolean isBoxed(@Nullable Datatype type) {
    return present(type).boxed;
  }

  static Datatype present(@Nullable Datatype type) {
    if (type == null) {
      throw new MPIException("the datatype is null");
    }
    return type;
  }

  /** The number of the base type. */
  public int getType() {
    return baseType;
  }

  /** The bytes in one item, or 0 for objects. */
  public int getByteSize() {
    return boxed ? 0 : Math.toIntExact(core.size());
  }

  /** The distance from one item to the next ({@code MPI_Type_extent}). */
  public int Extent() {
    return Math.toIntExact(core.extent() >> shift);
  }

  /** The elements in one item ({@code MPI_Type_size}). */
  public int Size() {
    return size;
  }

  /** The lower bound ({@code MPI_Type_lb}). */
  public int Lb() {
    return Math.toIntExact(core.lowerBound() >> shift);
  }

  /** The upper bound ({@code MPI_Type_ub}). */
  public int Ub() {
    return Math.toIntExact(core.upperBound() >> shift);
  }

  /** Does nothing: a datatype is ready when made ({@code MPI_Type_commit}). */
  public void Commit() {}

  /** Does nothing: the collector frees datatypes. */
  public void free() {}

  /** As {@link #free}. */
  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it. An empty one costs nothing.
  public void finalize() {}

  /** Items one after another ({@code MPI_Type_contiguous}). */
  public static Datatype Contiguous(int count, Datatype oldtype) {
    return present(oldtype).derive(() -> oldtype.core.contiguous(count));
  }

  /** Equal blocks, whose stride counts extents of the old type ({@code MPI_Type_vector}). */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype) {
    return present(oldtype).derive(() -> oldtype.core.vector(count, blocklength, stride));
  }

  /** Equal blocks, whose stride counts elements ({@code MPI_Type_hvector}). */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype) {
    return present(oldtype)
        .derive(() -> oldtype.core.hvector(count, blocklength, (long) stride << oldtype.shift));
  }

  /** Blocks whose displacements count extents of the old type ({@code MPI_Type_indexed}). */
  public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
    return present(oldtype).blocks(blocklengths, displacements, oldtype.Extent());
  }

  /** Blocks whose displacements count elements ({@code MPI_Type_hindexed}). */
  public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
    return present(oldtype).blocks(blocklengths, displacements, 1);
  }

  private Datatype blocks(int[] lengths, int[] displacements, int unit) {
    return derive(
        () ->
            core.hindexed(
                Numbers.widen(lengths, lengths.length, 1, "block lengths"),
                Numbers.widen(
                    displacements,
                    lengths.length,
                    Math.multiplyExact(unit, 1 << shift),
                    "displacements")));
  }

  /**
   * Blocks of datatypes that share one base type, and the markers {@link MPI#LB} and {@link
   * MPI#UB}. Displacements count elements ({@code MPI_Type_struct}).
   */
  @SuppressWarnings("ReferenceEquality")
  public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types) {
    List<Base> bases =
        Stream.of(types)
            .map(type -> present(type).base)
            .filter(base -> base != Base.NONE)
            .distinct()
            .toList();
    if (bases.size() > 1) {
      throw new MPIException(
          "Datatype.Struct: the blocks must have one base type, but have " + bases);
    }
    Base base = bases.isEmpty() ? Base.NONE : bases.getFirst();
    long[] lengths = Numbers.widen(blocklengths, types.length, 1, "block lengths");
    long[] starts = Numbers.widen(displacements, types.length, 1 << base.shift, "displacements");
    cohort.Datatype[] cores =
        Stream.of(types).map(type -> type.core).toArray(cohort.Datatype[]::new);
    cohort.Datatype data = MPIException.get(() -> cohort.Datatype.struct(lengths, starts, cores));
    int[] markers =
        IntStream.range(0, types.length)
            .filter(i -> lengths[i] > 0 && types[i].base == Base.NONE)
            .toArray();
    if (markers.length == 0) {
      return new Datatype(base, data);
    }
    long lower =
        IntStream.of(markers)
            .filter(i -> types[i] == MPI.LB)
            .mapToLong(i -> starts[i])
            .min()
            .orElse(data.lowerBound());
    long upper =
        IntStream.of(markers)
            .filter(i -> types[i] == MPI.UB)
            .mapToLong(i -> starts[i])
            .max()
            .orElse(data.upperBound());
    return new Datatype(base, data.resized(lower, upper - lower));
  }

  private Datatype derive(Supplier<cohort.Datatype> layout) {
    return new Datatype(base, MPIException.get(layout));
  }
}
