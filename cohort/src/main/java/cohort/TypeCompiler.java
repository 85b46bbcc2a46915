package cohort;

import static java.lang.Math.multiplyExact;

import cohort.internal.data.Plan;
import cohort.internal.data.TypeMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a datatype constructor and works out its type map. */
final class TypeCompiler {
  private final String call;

  private TypeCompiler(String call) {
    this.call = call;
  }

  static TypeMap compile(String call, TypeContents contents) {
    try {
      return new TypeCompiler(call).compile(contents);
    } catch (ArithmeticException e) {
      throw new MpiException(
          ErrorClass.VALUE_TOO_LARGE,
          "Datatype."
              + call
              + ": the type is too large ("
              + e.getMessage()
              + "); sizes and bounds must fit in 63 bits",
          e);
    }
  }

  static <T> T present(@Nullable T argument, String what) {
    if (argument == null) {
      throw new MpiException(ErrorClass.ARG, "Datatype: " + what + " is null");
    }
    return argument;
  }

  private TypeMap compile(TypeContents contents) {
    return switch (contents) {
      case TypeContents.Named _ -> throw new IllegalArgumentException("a named type has no recipe");
      case TypeContents.Dup c -> map(c.type());
      case TypeContents.Contiguous c -> map(c.type()).contiguous(count("count", c.count()));
      case TypeContents.Vector c ->
          vector(
              c.count(),
              c.blockLength(),
              multiplyExact(c.stride(), map(c.type()).extent()),
              c.type());
      case TypeContents.Hvector c -> vector(c.count(), c.blockLength(), c.byteStride(), c.type());
      case TypeContents.Indexed c ->
          indexed(lengths(c.blockLengths(), c.displacements()), c.displacements(), c.type());
      case TypeContents.Hindexed c ->
          hindexed(
              lengths(c.blockLengths(), c.byteDisplacements()), c.byteDisplacements(), c.type());
      case TypeContents.IndexedBlock c ->
          indexed(length(c.blockLength()), c.displacements(), c.type());
      case TypeContents.HindexedBlock c ->
          hindexed(length(c.blockLength()), c.byteDisplacements(), c.type());
      case TypeContents.Struct c -> struct(c);
      case TypeContents.Subarray c -> subarray(c);
      case TypeContents.Darray c -> darray(c);
      case TypeContents.Resized c -> map(c.type()).resized(c.lowerBound(), c.extent());
      case TypeContents.ValueIndex c -> TypeMap.pair(c.value().primitive(), c.index().primitive());
    };
  }

  private TypeMap vector(long count, long blockLength, long byteStride, Datatype type) {
    return map(type)
        .contiguous(count("block length", blockLength))
        .repeat(count("count", count), byteStride);
  }

  private TypeMap indexed(long[] lengths, List<Long> displacements, Datatype type) {
    return map(type).indexed(lengths, values(displacements), map(type).extent());
  }

  private TypeMap hindexed(long[] lengths, List<Long> byteDisplacements, Datatype type) {
    return map(type).indexed(lengths, values(byteDisplacements), 1);
  }

  private TypeMap struct(TypeContents.Struct c) {
    sameLength("types", c.types(), "displacements", c.byteDisplacements());
    TypeMap[] maps = new TypeMap[c.types().size()];
    for (int i = 0; i < maps.length; i++) {
      maps[i] = map(c.types().get(i));
    }
    return TypeMap.struct(
        lengths(c.blockLengths(), c.byteDisplacements()), values(c.byteDisplacements()), maps);
  }

  private TypeMap subarray(TypeContents.Subarray c) {
    sameLength("subsizes", c.subsizes(), "sizes", c.sizes());
    sameLength("starts", c.starts(), "sizes", c.sizes());
    TypeMap map = map(c.type());
    for (int d : fastestFirst(c.sizes(), c.order())) {
      long size = c.sizes().get(d);
      long subsize = c.subsizes().get(d);
      long start = c.starts().get(d);
      if (subsize < 0 || start < 0 || subsize > size - start) {
        throw error(
            ErrorClass.ARG,
            "start "
                + start
                + " and subsize "
                + subsize
                + " do not fit size "
                + size
                + " in dimension "
                + d);
      }
      map = map.select(size, start, start + subsize, size, size);
    }
    return map;
  }

  private TypeMap darray(TypeContents.Darray c) {
    sameLength("distributions", c.distributions(), "sizes", c.sizes());
    sameLength("grid dimensions", c.grid(), "sizes", c.sizes());
    int[] coordinates = coordinates(c.size(), c.rank(), c.grid());
    TypeMap map = map(c.type());
    for (int d : fastestFirst(c.sizes(), c.order())) {
      long size = c.sizes().get(d);
      int processes = c.grid().get(d);
      long block =
          blockLength(present(c.distributions().get(d), "a distribution"), size, processes, d);
      map =
          map.select(
              size,
              multiplyExact(block, coordinates[d]),
              size,
              block,
              multiplyExact(block, processes));
    }
    return map;
  }

  /** The grid of processes is row-major, whatever the order of the array. */
  private int[] coordinates(int size, int rank, List<Integer> grid) {
    if (rank < 0 || rank >= size) {
      throw error(ErrorClass.RANK, "rank " + rank + " is not among " + size + " processes");
    }
    int[] coordinates = new int[grid.size()];
    int rest = size;
    for (int d = 0; d < coordinates.length && rest > 0; d++) {
      int processes = grid.get(d);
      rest = processes > 0 && rest % processes == 0 ? rest / processes : 0;
      coordinates[d] = rest == 0 ? 0 : rank / rest % processes;
    }
    if (rest != 1) {
      throw error(ErrorClass.ARG, "a grid of " + grid + " does not have " + size + " processes");
    }
    return coordinates;
  }

  private long blockLength(Distribution distribution, long size, int processes, int dimension) {
    long given = distribution.blockLength();
    long covering = Math.ceilDiv(size, processes);
    if (distribution.kind() == Distribution.Kind.CYCLIC) {
      return Math.clamp(given, 1, size);
    }
    if (distribution.kind() == Distribution.Kind.NONE) {
      return size;
    }
    if (given != 0 && given < covering) {
      throw error(
          ErrorClass.ARG,
          processes
              + " blocks of "
              + given
              + " do not cover size "
              + size
              + " in dimension "
              + dimension);
    }
    return Math.clamp(given, covering, size);
  }

  private int[] fastestFirst(List<Long> sizes, ArrayOrder order) {
    if (sizes.isEmpty()) {
      throw error(ErrorClass.DIMS, "an array needs at least one dimension");
    }
    int[] dimensions = new int[sizes.size()];
    for (int d = 0; d < dimensions.length; d++) {
      if (sizes.get(d) < 1) {
        throw error(
            ErrorClass.ARG, "size " + sizes.get(d) + " of dimension " + d + " is not positive");
      }
      dimensions[d] = present(order, "the order") == ArrayOrder.C ? dimensions.length - 1 - d : d;
    }
    return dimensions;
  }

  private long[] length(long blockLength) {
    return new long[] {count("block length", blockLength)};
  }

  private long[] lengths(List<Long> blockLengths, List<Long> displacements) {
    sameLength("block lengths", blockLengths, "displacements", displacements);
    long[] lengths = values(blockLengths);
    for (long length : lengths) {
      count("block length", length);
    }
    return lengths;
  }

  /** The array behind a constructor's argument, which is only to be read. */
  private static long[] values(List<Long> argument) {
    return ((LongList) argument).values;
  }

  private TypeMap map(@Nullable Datatype type) {
    if (type == null) {
      throw error(ErrorClass.TYPE, "a datatype is null");
    }
    return Plan.of(type).map();
  }

  private long count(String what, long count) {
    if (count < 0) {
      throw error(ErrorClass.COUNT, what + " " + count + " is negative");
    }
    return count;
  }

  private void sameLength(String what, List<?> these, String other, List<?> those) {
    if (these.size() != those.size()) {
      throw error(
          ErrorClass.ARG,
          "there are " + these.size() + " " + what + " but " + those.size() + " " + other);
    }
  }

  private MpiException error(ErrorClass errorClass, String cause) {
    return new MpiException(errorClass, "Datatype." + call + ": " + cause);
  }
}
