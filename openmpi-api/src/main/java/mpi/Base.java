package mpi;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The primitive in whose units a datatype reports its sizes. */
enum Base {
  BYTE(byte.class, 1),
  BOOLEAN(boolean.class, 1),
  CHAR(char.class, 2),
  SHORT(short.class, 2),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8);

  private static final Base[] ALL = values();

  final int bytes;
  final boolean real;
  final Class<?> arrays;

  Base(Class<?> primitive, int bytes) {
    this.bytes = bytes;
    real = primitive == float.class || primitive == double.class;
    arrays = primitive.arrayType();
  }

  /** Null unless the object is a primitive array. */
  static @Nullable Base of(Object array) {
    for (Base base : ALL) {
      if (base.arrays == array.getClass()) {
        return base;
      }
    }
    return null;
  }

  /** An array of this primitive that holds at least so many bytes. */
  Object newArray(int byteCount) {
    return Array.newInstance(arrays.getComponentType(), Math.ceilDiv(byteCount, bytes));
  }
}
