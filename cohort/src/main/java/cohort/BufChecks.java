package cohort;

import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The checks behind {@link Buf}. Each is tiny, and leaves its error text to another method. */
final class BufChecks {
  private BufChecks() {}

  static <T> T present(@Nullable T memory) {
    if (memory == null) {
      throw new MpiException(
          ErrorClass.BUFFER, "Buf: the memory is null; Buf.EMPTY stands for no data");
    }
    return memory;
  }

  static Plan plan(@Nullable Datatype type) {
    if (type == null) {
      throw new MpiException(ErrorClass.TYPE, "Buf: the datatype is null");
    }
    return Plan.of(type);
  }

  static Memory kind(Object memory) {
    Memory kind = Memory.of(memory);
    if (kind == null) {
      throw notMemory(memory);
    }
    return kind;
  }

  private static MpiException notMemory(Object memory) {
    return new MpiException(
        ErrorClass.BUFFER,
        "Buf: a "
            + memory.getClass().getTypeName()
            + " is neither a primitive array nor a MemorySegment");
  }

  static void range(long length, long offset, long count) {
    if ((offset | count) < 0 || count > length - offset) {
      throw outOfRange(length, offset, count);
    }
  }

  private static MpiException outOfRange(long length, long offset, long count) {
    return count < 0
        ? negative(count)
        : new MpiException(
            ErrorClass.BUFFER,
            "Buf: offset " + offset + " and count " + count + " do not fit a length of " + length);
  }

  private static MpiException negative(long count) {
    return new MpiException(ErrorClass.COUNT, "Buf: count " + count + " is negative");
  }

  static void bounds(long capacity, long byteOffset, long count, Datatype type) {
    if (!plan(type).fits(byteOffset, count, capacity)) {
      throw outOfBounds(capacity, byteOffset, count, type);
    }
  }

  private static MpiException outOfBounds(
      long capacity, long byteOffset, long count, Datatype type) {
    return count < 0
        ? negative(count)
        : new MpiException(
            ErrorClass.BUFFER,
            "Buf: count "
                + count
                + " of "
                + type
                + " (extent "
                + type.extent()
                + ", data from byte "
                + type.trueLowerBound()
                + " to "
                + Plan.of(type).trueUpperBound()
                + ") at byte offset "
                + byteOffset
                + " does not fit in "
                + capacity
                + " bytes");
  }

  static long scaled(long offset, long unit) {
    try {
      return Math.multiplyExact(offset, unit);
    } catch (ArithmeticException overflow) {
      throw tooFar(offset);
    }
  }

  private static MpiException tooFar(long offset) {
    return new MpiException(ErrorClass.BUFFER, "Buf: offset " + offset + " is beyond any memory");
  }

  static long wholeCount(long bytes, Datatype type) {
    long extent = plan(type).extent();
    if (extent <= 0 || bytes % extent != 0) {
      throw notWhole(bytes, type);
    }
    return bytes / extent;
  }

  private static MpiException notWhole(long bytes, Datatype type) {
    return new MpiException(
        ErrorClass.COUNT,
        "Buf: "
            + bytes
            + " bytes are not a whole number of "
            + type
            + " (extent "
            + type.extent()
            + "); give an offset and a count");
  }

  static void carries(Memory kind, Datatype type) {
    if (!plan(type).isCarriedBy(kind) && kind != Memory.BYTES) {
      throw wrongType(kind, type);
    }
  }

  private static MpiException wrongType(Memory kind, Datatype type) {
    return new MpiException(
        ErrorClass.TYPE,
        "Buf: "
            + describe(kind)
            + " cannot hold "
            + type
            + "; use memory of the type's own primitive, or a byte[] or MemorySegment");
  }

  static String describe(Memory kind) {
    return kind == Memory.NATIVE || kind == Memory.OPAQUE
        ? "a segment"
        : "an array of " + kind.name().toLowerCase(Locale.ROOT);
  }

  /** A span of a buffer whose data has {@code bytes} bytes from {@code position} on. */
  static Span readable(String call, Buf buffer, long position, long bytes) {
    if (position < 0 || bytes > present(buffer).bytes() - position) {
      throw new MpiException(
          position < 0 ? ErrorClass.ARG : ErrorClass.TRUNCATE,
          call
              + ": "
              + bytes
              + " bytes from position "
              + position
              + " do not fit a buffer of "
              + buffer.bytes()
              + " bytes");
    }
    return Span.of(buffer);
  }

  static Span writable(String call, Buf buffer, long position, long bytes) {
    if (Span.isReadOnly(present(buffer))) {
      throw new MpiException(ErrorClass.BUFFER, call + ": the buffer to fill is read-only");
    }
    return readable(call, buffer, position, bytes);
  }
}
