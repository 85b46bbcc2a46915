package mpi;

import java.lang.reflect.Array;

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

  final int bytes;
  final boolean real;
  private final Class<?> primitive;

  Base(Class<?> primitive, int bytes) {
    this.primitive = primitive;
    this.bytes = bytes;
    real = primitive == float.class || primitive == double.class;
  }

  /** An array of this primitive that holds at least so many bytes. */
  Object newArray(int byteCount) {
    return Array.newInstance(primitive, Math.ceilDiv(byteCount, bytes));
  }
}
