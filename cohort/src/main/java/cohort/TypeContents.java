package cohort;

import java.util.List;

/**
 * How a datatype was made: the constructor and its arguments ({@code MPI_Type_get_envelope} and
 * {@code MPI_Type_get_contents}). Each record is one of the standard's combiners, and its
 * components are those of the {@link Datatype} method of the same name.
 */
public sealed interface TypeContents {
  /** A predefined type. */
  record Named() implements TypeContents {}

  /** From {@link Datatype#dup}. */
  record Dup(Datatype type) implements TypeContents {}

  /** From {@link Datatype#contiguous}. */
  record Contiguous(long count, Datatype type) implements TypeContents {}

  /** From {@link Datatype#vector}. */
  record Vector(long count, long blockLength, long stride, Datatype type) implements TypeContents {}

  /** From {@link Datatype#hvector}. */
  record Hvector(long count, long blockLength, long byteStride, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#indexed}. */
  record Indexed(List<Long> blockLengths, List<Long> displacements, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#hindexed}. */
  record Hindexed(List<Long> blockLengths, List<Long> byteDisplacements, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#indexedBlock}. */
  record IndexedBlock(long blockLength, List<Long> displacements, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#hindexedBlock}. */
  record HindexedBlock(long blockLength, List<Long> byteDisplacements, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#struct}. */
  record Struct(List<Long> blockLengths, List<Long> byteDisplacements, List<Datatype> types)
      implements TypeContents {}

  /** From {@link Datatype#subarray}. */
  record Subarray(
      List<Long> sizes, List<Long> subsizes, List<Long> starts, ArrayOrder order, Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#darray}. */
  record Darray(
      int size,
      int rank,
      List<Long> sizes,
      List<Distribution> distributions,
      List<Integer> grid,
      ArrayOrder order,
      Datatype type)
      implements TypeContents {}

  /** From {@link Datatype#resized}. */
  record Resized(long lowerBound, long extent, Datatype type) implements TypeContents {}

  /** From {@link Datatype#valueIndex}, for a pair that has no name. */
  record ValueIndex(Datatype value, Datatype index) implements TypeContents {}
}
