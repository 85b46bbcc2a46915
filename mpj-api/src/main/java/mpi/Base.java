package mpi;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * What a datatype's elements are. An object counts as a long, so that Cohort's datatypes can lay
 * objects out and count them.
 */
enum Base {
  NONE(0, void.class, 0),
  BYTE(1, byte[].class, 0),
  CHAR(2, char[].class, 1),
  SHORT(3, short[].class, 1),
  BOOLEAN(4, boolean[].class, 0),
  INT(5, int[].class, 2),
  LONG(6, long[].class, 3),
  FLOAT(7, float[].class, 2),
  DOUBLE(8, double[].class, 3),
  PACKED(9, mpjbuf.Buffer.class, 3),
  OBJECT(12, Object[].class, 3);

  final int code;
  final Class<?> holder;

  /** The logarithm of an element's bytes. */
  final int shift;

  Base(int code, Class<?> holder, int shift) {
    this.code = code;
    this.holder = holder;
    this.shift = shift;
  }

  Object newArray(long length) {
    return Array.newInstance(holder.getComponentType(), Math.toIntExact(length));
  }

  MPIException refuse(@Nullable Object buffer) {
    return new MPIException(
        this == NONE
            ? "the datatype has no elements"
            : "MPI."
                + this
                + " needs a buffer of class "
                + holder.getTypeName()
                + ", but got "
                + (buffer == null ? "null" : buffer.getClass().getTypeName()));
  }
}
