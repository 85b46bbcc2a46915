package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Parts;
import java.nio.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns this API's buffer, count and datatype into a {@link Buf}. */
final class Buffers {
  private static final byte[] NOTHING = {};

  private Buffers() {}

  static Buf of(@Nullable Object buffer, long count, Datatype type) {
    return at(buffer, 0, count, type);
  }

  private static Buf at(@Nullable Object buffer, long byteOffset, long count, Datatype type) {
    cohort.Datatype core = Datatype.core(type);
    Object memory = memory(buffer, count, type);
    if ((type.reachesBack || byteOffset < 0) && buffer instanceof Buffer slice) {
      return Allocations.around(slice, byteOffset, count, core);
    }
    return Buf.raw(memory, byteOffset, count, core);
  }

  /** The first {@code blocks} of a v collective's blocks, whose displacements are in extents. */
  static Parts parts(
      @Nullable Object buffer, int[] counts, int[] displs, Datatype type, int blocks) {
    Datatype[] types = new Datatype[blocks];
    Arrays.fill(types, type);
    return parts(buffer, counts, displs, Datatype.core(type).extent(), types, blocks);
  }

  /** The same for a w collective, whose displacements are in bytes. */
  static Parts parts(
      @Nullable Object buffer, int[] counts, int[] displs, Datatype[] types, int blocks) {
    Datatype.checkLength(types, blocks);
    return parts(buffer, counts, displs, 1, types, blocks);
  }

  private static Parts parts(
      @Nullable Object buffer,
      int[] counts,
      int[] displs,
      long unit,
      Datatype[] types,
      int blocks) {
    long[] lengths = Numbers.widen(counts, blocks, "the array of counts");
    long[] starts = Numbers.widen(displs, blocks, "the array of displacements");
    Buf[] parts = new Buf[blocks];
    for (int i = 0; i < blocks; i++) {
      long start = lengths[i] == 0 ? 0 : Math.multiplyExact(starts[i], unit);
      parts[i] = at(buffer, start, lengths[i], types[i]);
    }
    return Parts.of(parts);
  }

  /** Data to send. Programs pass one buffer for both directions, and then this is a copy. */
  @SuppressWarnings("ReferenceEquality")
  static Buf apart(@Nullable Object buffer, long count, Datatype type, @Nullable Object received) {
    Buf data = of(buffer, count, type);
    return buffer == received ? packed(data) : data;
  }

  private static Buf packed(Buf data) {
    Buf copy =
        Buf.raw(
            new long[Math.toIntExact(Math.ceilDiv(data.bytes(), Long.BYTES))],
            0,
            data.bytes(),
            cohort.Datatype.PACKED);
    data.copyTo(copy);
    return copy;
  }

  private static Object memory(@Nullable Object buffer, long count, Datatype type) {
    if (buffer instanceof Buffer nio) {
      if (!nio.isDirect() && nio.hasArray()) {
        checkArray(nio.array(), type);
      }
      return Views.of(nio);
    }
    if (buffer == null) {
      return nothing(count, type);
    }
    checkArray(buffer, type);
    return buffer;
  }

  /** Memory is raw here, but integers read as reals, or the reverse, are never meant. */
  private static void checkArray(Object array, Datatype type) {
    if (type.base.bytes > 1 && (type.base.real ? holdsIntegers(array) : holdsReals(array))) {
      throw mismatch(array, type);
    }
  }

  private static boolean holdsIntegers(Object array) {
    return array instanceof int[]
        || array instanceof long[]
        || array instanceof short[]
        || array instanceof char[];
  }

  private static boolean holdsReals(Object array) {
    return array instanceof double[] || array instanceof float[];
  }

  private static MpiException mismatch(Object array, Datatype type) {
    return new MpiException(
        ErrorClass.TYPE,
        "an array of "
            + array.getClass().getComponentType()
            + " would be misread as "
            + Datatype.core(type)
            + "; pass the array's own datatype, or MPI.BYTE");
  }

  private static Object nothing(long count, Datatype type) {
    if (count > 0 && Datatype.core(type).size() > 0) {
      throw new MpiException(ErrorClass.BUFFER, "the buffer is null, but its count is " + count);
    }
    return NOTHING;
  }
}
