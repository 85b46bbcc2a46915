package cohort.internal.data;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of object that hold user data.
 *
 * <p>Segment access is fast only where the JIT knows the segment's class, and the JDK's own type
 * profiles see every class that the program uses. Calling {@link #view} on a constant gives it the
 * class without a profile, and the view is never allocated if it stays within the calling method.
 */
public enum Memory {
  NATIVE(1) {
    @Override
    MemorySegment view(Object base) {
      return NATIVE_CLASS.cast(base);
    }
  },
  BYTES(1) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((byte[]) base);
    }
  },
  SHORTS(2) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((short[]) base);
    }
  },
  CHARS(2) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((char[]) base);
    }
  },
  INTS(4) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((int[]) base);
    }
  },
  LONGS(8) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((long[]) base);
    }
  },
  FLOATS(4) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((float[]) base);
    }
  },
  DOUBLES(8) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((double[]) base);
    }
  },
  /** No segment can view a {@code boolean[]}: kernels index it themselves. */
  BOOLEANS(1) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.NULL;
    }
  },
  /** A read-only heap segment, which does not reveal its array. */
  OPAQUE(1);

  private static final Class<? extends MemorySegment> NATIVE_CLASS = MemorySegment.NULL.getClass();

  final int width;

  Memory(int width) {
    this.width = width;
  }

  MemorySegment view(Object base) {
    return (MemorySegment) base;
  }

  /** The bytes in one element. */
  public int width() {
    return width;
  }

  /** The bytes in an array, or a native segment, of this kind. */
  public long capacity(Object base) {
    return this == NATIVE ? NATIVE.view(base).byteSize() : (long) Array.getLength(base) * width;
  }

  /** The kind of a primitive array or segment; null for anything else. */
  public static @Nullable Memory of(@Nullable Object base) {
    if (NATIVE_CLASS.isInstance(base)) {
      return NATIVE;
    }
    if (base instanceof byte[]) {
      return BYTES;
    }
    if (base instanceof double[]) {
      return DOUBLES;
    }
    if (base instanceof int[]) {
      return INTS;
    }
    if (base instanceof long[]) {
      return LONGS;
    }
    if (base instanceof float[]) {
      return FLOATS;
    }
    if (base instanceof short[]) {
      return SHORTS;
    }
    if (base instanceof char[]) {
      return CHARS;
    }
    if (base instanceof MemorySegment) {
      return OPAQUE;
    }
    return base instanceof boolean[] ? BOOLEANS : null;
  }
}
