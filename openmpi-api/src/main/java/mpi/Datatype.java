package mpi;

import cohort.ErrorClass;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The type and layout of a buffer's elements. Sizes, bounds and extents are reported in elements of
 * the base type, so that of {@link MPI#DOUBLE} is 1; structs and pairs have the base type byte.
 */
public final class Datatype implements Freeable, Cloneable {
  final Base base;

  /** Whether it can describe memory before a buffer's start. */
  final boolean reachesBack;

  /** Keeps apart the {@link Views} of one buffer as different types. */
  final int hash = System.identityHashCode(this);

  private cohort.@Nullable Datatype core;

  Datatype(cohort.@Nullable Datatype core, Base base) {
    this.core = core;
    this.base = base;
    reachesBack = core != null && (core.trueLowerBound() < 0 || core.extent() < 0);
  }

  static cohort.Datatype core(@Nullable Datatype type) {
    return Errors.live(type == null ? null : type.core, ErrorClass.TYPE, "the datatype");
  }

  private static Datatype derive(Datatype old, UnaryOperator<cohort.Datatype> constructor)
      throws MPIException {
    return Errors.call(() -> new Datatype(constructor.apply(core(old)), old.base));
  }

  /** Elements one after another ({@code MPI_Type_contiguous}). */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return derive(oldType, old -> old.contiguous(count));
  }

  /** Blocks that start {@code stride} elements apart ({@code MPI_Type_vector}). */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.vector(count, blockLength, stride));
  }

  /** Blocks that start {@code stride} bytes apart ({@code MPI_Type_create_hvector}). */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.hvector(count, blockLength, stride));
  }

  /** Blocks at displacements counted in elements ({@code MPI_Type_indexed}). */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old ->
            old.indexed(
                Numbers.widen(blockLengths, Numbers.LENGTHS), each(blockLengths, displacements)));
  }

  /** Blocks at displacements counted in bytes ({@code MPI_Type_create_hindexed}). */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old ->
            old.hindexed(
                Numbers.widen(blockLengths, Numbers.LENGTHS), each(blockLengths, displacements)));
  }

  /** Blocks of different types at displacements in bytes ({@code MPI_Type_create_struct}). */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return Errors.call(
        () -> {
          long[] lengths = Numbers.widen(blockLengths, Numbers.LENGTHS);
          cohort.Datatype[] cores = new cohort.Datatype[lengths.length];
          Numbers.checkLength(types, cores.length, Numbers.TYPES);
          for (int i = 0; i < cores.length; i++) {
            cores[i] = core(types[i]);
          }
          return new Datatype(
              cohort.Datatype.struct(lengths, each(blockLengths, displacements), cores), Base.BYTE);
        });
  }

  private static long[] each(int[] blockLengths, int[] displacements) {
    return Numbers.widen(displacements, blockLengths.length, Numbers.DISPLACEMENTS);
  }

  /** The same data with a lower bound and extent in bytes ({@code MPI_Type_create_resized}). */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return derive(oldType, old -> old.resized(lb, extent));
  }

  /** A copy with the same attributes ({@code MPI_Type_dup}). */
  public Datatype dup() throws MPIException {
    return derive(this, cohort.Datatype::dup);
  }

  /** The same as {@link #dup}. */
  @Override
  public Datatype clone() {
    return Errors.unchecked(this::dup);
  }

  /** Where the extent starts ({@code MPI_Type_get_extent}). */
  public int getLb() throws MPIException {
    return measure(cohort.Datatype::lowerBound);
  }

  /** The distance from one element to the next ({@code MPI_Type_get_extent}). */
  public int getExtent() throws MPIException {
    return measure(cohort.Datatype::extent);
  }

  /** Where the data starts ({@code MPI_Type_get_true_extent}). */
  public int getTrueLb() throws MPIException {
    return measure(cohort.Datatype::trueLowerBound);
  }

  /** The distance from the data's start to its end ({@code MPI_Type_get_true_extent}). */
  public int getTrueExtent() throws MPIException {
    return measure(cohort.Datatype::trueExtent);
  }

  /** The amount of data in one element, without gaps ({@code MPI_Type_size}). */
  public int getSize() throws MPIException {
    return measure(cohort.Datatype::size);
  }

  private int measure(ToLongFunction<cohort.Datatype> inBytes) throws MPIException {
    return Errors.call(() -> Numbers.narrow(inBytes.applyAsLong(core(this)) / base.bytes));
  }

  /** Only checks the handle, since every type is ready for use ({@code MPI_Type_commit}). */
  public void commit() throws MPIException {
    Errors.run(() -> core(this));
  }

  /** Operations and types that use this one are not affected ({@code MPI_Type_free}). */
  @Override
  public void free() throws MPIException {
    Errors.run(
        () -> {
          if (core != null) {
            core.free();
            core = null;
          }
        });
  }

  /** Whether this is freed, or {@link MPI#DATATYPE_NULL}. */
  public boolean isNull() {
    return core == null;
  }

  /** Names this type ({@code MPI_Type_set_name}). */
  public void setName(String name) throws MPIException {
    Errors.run(() -> core(this).setName(name));
  }

  /** The name, which for a derived type is empty until set ({@code MPI_Type_get_name}). */
  public String getName() throws MPIException {
    return Errors.call(() -> core(this).name());
  }

  /** A new key for datatypes' attributes ({@code MPI_Type_create_keyval}). */
  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_TYPES::create);
  }

  /** Retires a key ({@code MPI_Type_free_keyval}). */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_TYPES.free(keyval));
  }

  /** Stores a copy of a serializable value ({@code MPI_Type_set_attr}). */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Errors.run(() -> Keyvals.OF_TYPES.put(core(this), keyval, new Snapshot(value)));
  }

  /** A copy of the stored value, or null ({@code MPI_Type_get_attr}). */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return Errors.<@Nullable Object>call(() -> Keyvals.OF_TYPES.get(core(this), keyval));
  }

  /** Removes the stored value ({@code MPI_Type_delete_attr}). */
  public void deleteAttr(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_TYPES.put(core(this), keyval, null));
  }
}
