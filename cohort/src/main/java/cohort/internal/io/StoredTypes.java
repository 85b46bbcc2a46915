package cohort.internal.io;

import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.Distribution;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.TypeContents;
import cohort.internal.data.Basis;
import cohort.internal.data.Plan;
import cohort.internal.data.Primitive;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lays types out as a representation stores them: the same constructors, over runs of bytes of the
 * stored sizes. So displacements in elements scale, those in bytes stay, and nothing is padded.
 */
final class StoredTypes {
  private static final long LARGEST_VALUE = 1 << 16;

  final DataRepresentation representation;
  private final Map<Primitive, Long> extents = new ConcurrentHashMap<>();

  StoredTypes(DataRepresentation representation) {
    this.representation = representation;
  }

  static Datatype typeOf(Primitive primitive) {
    return switch (primitive) {
      case BYTE -> Datatype.BYTE;
      case SHORT -> Datatype.SHORT;
      case INT -> Datatype.INT;
      case LONG -> Datatype.LONG;
      case UNSIGNED_BYTE -> Datatype.UNSIGNED_BYTE;
      case UNSIGNED_SHORT -> Datatype.UNSIGNED_SHORT;
      case UNSIGNED_INT -> Datatype.UNSIGNED_INT;
      case UNSIGNED_LONG -> Datatype.UNSIGNED_LONG;
      case CHAR -> Datatype.CHAR;
      case FLOAT -> Datatype.FLOAT;
      case DOUBLE -> Datatype.DOUBLE;
      case FLOAT_COMPLEX -> Datatype.FLOAT_COMPLEX;
      case DOUBLE_COMPLEX -> Datatype.DOUBLE_COMPLEX;
      case BOOLEAN -> Datatype.BOOLEAN;
      case PACKED -> Datatype.PACKED;
    };
  }

  /** The error for what a representation threw. */
  static MpiException failed(Datatype type, RuntimeException cause) {
    return new MpiException(
        ErrorClass.CONVERSION, "the representation failed on " + type + ": " + cause, cause);
  }

  long extent(Primitive primitive) {
    return extents.computeIfAbsent(primitive, _ -> askExtent(typeOf(primitive)));
  }

  private long askExtent(Datatype type) {
    long extent;
    try {
      extent = representation.extent(type);
    } catch (RuntimeException e) {
      throw failed(type, e);
    }
    if (extent < 1 || extent > LARGEST_VALUE) {
      throw new MpiException(
          ErrorClass.CONVERSION,
          "the representation gives %s %d bytes, but must give 1 to %d"
              .formatted(type, extent, LARGEST_VALUE));
    }
    return extent;
  }

  Datatype of(Datatype type) {
    return of(type, new IdentityHashMap<>());
  }

  private Datatype of(Datatype type, IdentityHashMap<Datatype, Datatype> known) {
    Datatype stored = known.get(type);
    if (stored == null) {
      stored = rebuild(type, known);
      known.put(type, stored);
    }
    return stored;
  }

  private Datatype rebuild(Datatype type, IdentityHashMap<Datatype, Datatype> known) {
    return switch (type.contents()) {
      case TypeContents.Named _, TypeContents.ValueIndex _ -> predefined(type);
      case TypeContents.Dup c -> of(c.type(), known);
      case TypeContents.Contiguous c -> of(c.type(), known).contiguous(c.count());
      case TypeContents.Vector c ->
          of(c.type(), known).vector(c.count(), c.blockLength(), c.stride());
      case TypeContents.Hvector c ->
          of(c.type(), known).hvector(c.count(), c.blockLength(), c.byteStride());
      case TypeContents.Indexed c ->
          of(c.type(), known).indexed(array(c.blockLengths()), array(c.displacements()));
      case TypeContents.Hindexed c ->
          of(c.type(), known).hindexed(array(c.blockLengths()), array(c.byteDisplacements()));
      case TypeContents.IndexedBlock c ->
          of(c.type(), known).indexedBlock(c.blockLength(), array(c.displacements()));
      case TypeContents.HindexedBlock c ->
          of(c.type(), known).hindexedBlock(c.blockLength(), array(c.byteDisplacements()));
      case TypeContents.Struct c ->
          Datatype.struct(
              array(c.blockLengths()),
              array(c.byteDisplacements()),
              c.types().stream().map(field -> of(field, known)).toArray(Datatype[]::new));
      case TypeContents.Subarray c ->
          of(c.type(), known)
              .subarray(array(c.sizes()), array(c.subsizes()), array(c.starts()), c.order());
      case TypeContents.Darray c ->
          of(c.type(), known)
              .darray(
                  c.size(),
                  c.rank(),
                  array(c.sizes()),
                  c.distributions().toArray(Distribution[]::new),
                  c.grid().stream().mapToInt(i -> i).toArray(),
                  c.order());
      case TypeContents.Resized c -> of(c.type(), known).resized(c.lowerBound(), c.extent());
    };
  }

  private Datatype predefined(Datatype type) {
    Basis basis = Objects.requireNonNull(Plan.of(type).basis());
    Primitive index = basis.index();
    return Datatype.BYTE.contiguous(extent(basis.value()) + (index == null ? 0 : extent(index)));
  }

  private static long[] array(List<Long> numbers) {
    return numbers.stream().mapToLong(i -> i).toArray();
  }
}
