package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Finds the memory behind a program's buffer, and refuses what cannot hold the datatype. */
final class Memory {
  private static final byte[] NOTHING = {};

  private Memory() {}

  /** Elements at a byte offset of any buffer. */
  static Buf at(@Nullable Object buffer, long byteOffset, long count, Datatype type) {
    cohort.Datatype core = Datatype.core(type);
    if (!(buffer instanceof Buffer nio)) {
      return Buf.raw(array(buffer, count, type), byteOffset, count, core);
    }
    if (nio.hasArray()) {
      array(nio.array(), count, type);
    }
    return type.reachesBack || byteOffset < 0
        ? Allocations.around(nio, byteOffset, count, core)
        : Buf.raw(segment(nio), byteOffset, count, core);
  }

  /** The whole buffer, whatever its position and limit. */
  static MemorySegment segment(Buffer buffer) {
    try {
      return MemorySegment.ofBuffer(buffer.duplicate().clear());
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      throw new MpiException(
          ErrorClass.BUFFER, "a CharBuffer that wraps a string has no memory; pass a char[]", e);
    }
  }

  /** An array or a segment, if it may hold the datatype. */
  static Object array(@Nullable Object array, long count, Datatype type) {
    cohort.Datatype core = Datatype.core(type);
    if (array == null) {
      if (count > 0 && core.size() > 0) {
        throw new MpiException(
            ErrorClass.BUFFER, "the buffer is null, but is to hold " + count + " of " + core);
      }
      return NOTHING;
    }
    Base own = Base.of(array);
    if (own == null && !(array instanceof MemorySegment)) {
      throw new MpiException(
          ErrorClass.BUFFER,
          "the buffer is a "
              + array.getClass().getTypeName()
              + ", not a primitive array or an NIO buffer"
              + (array instanceof Object[] ? "; pass one row at a time, or use a flat array" : ""));
    }
    // Memory is raw here, but integers read as reals, or the reverse, are a mistake.
    if (own != null && own.real != type.base.real && own.bytes > 1 && type.base.bytes > 1) {
      throw new MpiException(
          ErrorClass.TYPE,
          "an array of "
              + array.getClass().getComponentType()
              + " would be misread as "
              + core
              + "; pass the array's own datatype, or MPI.BYTE");
    }
    return array;
  }
}
