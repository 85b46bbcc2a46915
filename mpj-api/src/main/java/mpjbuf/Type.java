package mpjbuf;

import java.util.stream.Stream;

/** The type of a section's elements. */
public enum Type {
  /** Elements of a {@code byte[]}. */
  BYTE(byte.class, 1),
  /** Elements of a {@code char[]}. */
  CHAR(char.class, 2),
  /** Elements of a {@code short[]}. */
  SHORT(short.class, 2),
  /** Elements of a {@code boolean[]}. */
  BOOLEAN(boolean.class, 1),
  /** Elements of an {@code int[]}. */
  INT(int.class, 4),
  /** Elements of a {@code long[]}. */
  LONG(long.class, 8),
  /** Elements of a {@code float[]}. */
  FLOAT(float.class, 4),
  /** Elements of a {@code double[]}. */
  DOUBLE(double.class, 8),
  /** Elements of an {@code Object[]}. */
  OBJECT(Object.class, 0);

  final Class<?> element;
  final int bytes;

  Type(Class<?> element, int bytes) {
    this.element = element;
    this.bytes = bytes;
  }

  static Type of(Object array) {
    Class<?> element = array.getClass().getComponentType();
    return Stream.of(values()).filter(type -> type.element == element).findFirst().orElse(OBJECT);
  }
}
