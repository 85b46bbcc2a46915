package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Parts;
import java.lang.foreign.MemorySegment;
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

  /**
   * The array or segment behind a buffer. A call's Buf and Status need no memory only if the call
   * is inlined into the user's code, which HotSpot refuses once it has grown large by inlining in
   * turn. So all that depends on the buffer's class is in this one method, which is kept over the
   * 325 bytes of bytecode beyond which HotSpot never inlines.
   */
  private static Object memory(@Nullable Object buffer, long count, Datatype type) {
    Object memory = buffer;
    Object array = buffer;
    if (buffer instanceof Buffer nio) {
      memory = Views.of(nio);
      if (nio.isDirect() || !nio.hasArray()) {
        return memory;
      }
      array = nio.array();
    }
    if (memory == null || array == null) {
      if (count > 0 && Datatype.core(type).size() > 0) {
        throw new MpiException(
            ErrorClass.BUFFER,
            "the buffer is null, but is to hold " + count + " of " + Datatype.core(type));
      }
      return NOTHING;
    }
    if (array instanceof byte[]) {
      return memory;
    }
    boolean reals = array instanceof double[] || array instanceof float[];
    boolean integers =
        array instanceof int[]
            || array instanceof long[]
            || array instanceof short[]
            || array instanceof char[];
    // Memory is raw here, but integers read as reals, or the reverse, are never meant.
    if (type.base.bytes > 1 && (type.base.real ? integers : reals)) {
      throw new MpiException(
          ErrorClass.TYPE,
          "an array of "
              + array.getClass().getComponentType()
              + " would be misread as "
              + Datatype.core(type)
              + "; pass the array's own datatype, or MPI.BYTE");
    }
    if (!reals && !integers && !(array instanceof boolean[]) && !(array instanceof MemorySegment)) {
      throw new MpiException(
          ErrorClass.BUFFER,
          "the buffer is a "
              + array.getClass().getTypeName()
              + ", not a primitive array or an NIO buffer"
              + (array instanceof Object[] ? "; pass one row at a time, or use a flat array" : ""));
    }
    return memory;
  }
}
