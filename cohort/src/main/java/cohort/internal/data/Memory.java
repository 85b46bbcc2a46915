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
  NATIVE(1, null) {
    @Override
    MemorySegment view(Object base) {
      return NATIVE_CLASS.cast(base);
    }
  },
  BYTES(1, new byte[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((byte[]) base);
    }
  },
  SHORTS(2, new short[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((short[]) base);
    }
  },
  CHARS(2, new char[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((char[]) base);
    }
  },
  INTS(4, new int[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((int[]) base);
    }
  },
  LONGS(8, new long[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((long[]) base);
    }
  },
  FLOATS(4, new float[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((float[]) base);
    }
  },
  DOUBLES(8, new double[0]) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.ofArray((double[]) base);
    }
  },
  /** No segment can view a {@code boolean[]}: kernels index it themselves. */
  BOOLEANS(1, null) {
    @Override
    MemorySegment view(Object base) {
      return MemorySegment.NULL;
    }
  },
  /** A read-only heap segment, which does not reveal its array. */
  OPAQUE(1, null);

  private static final Class<? extends MemorySegment> NATIVE_CLASS = MemorySegment.NULL.getClass();

  final int width;

  @SuppressWarnings("ImmutableEnumChecker") // It has no element to change.
  private final @Nullable Object emptyArray;

  Memory(int width, @Nullable Object emptyArray) {
    this.width = width;
    this.emptyArray = emptyArray;
  }

  /** Whether {@link #view} makes a new segment. */
  boolean makesViews() {
    return emptyArray != null;
  }

  /** The class of the segments that {@link #view} makes, or null if it makes none. */
  @Nullable Class<? extends MemorySegment> viewClass() {
    return emptyArray == null ? null : view(emptyArray).getClass();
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
