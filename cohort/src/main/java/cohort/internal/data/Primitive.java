package cohort.internal.data;

/** The basic datatypes: the leaves of every type map. */
public enum Primitive {
  BYTE(Memory.BYTES, 1),
  SHORT(Memory.SHORTS, 2),
  INT(Memory.INTS, 4),
  LONG(Memory.LONGS, 8),
  UNSIGNED_BYTE(Memory.BYTES, 1),
  UNSIGNED_SHORT(Memory.SHORTS, 2),
  UNSIGNED_INT(Memory.INTS, 4),
  UNSIGNED_LONG(Memory.LONGS, 8),
  CHAR(Memory.CHARS, 2),
  FLOAT(Memory.FLOATS, 4),
  DOUBLE(Memory.DOUBLES, 8),
  FLOAT_COMPLEX(Memory.FLOATS, 8),
  DOUBLE_COMPLEX(Memory.DOUBLES, 16),
  BOOLEAN(Memory.BOOLEANS, 1),
  PACKED(Memory.BYTES, 1);

  /** The kind of array that holds it. Its width is also the alignment. */
  final Memory carrier;

  public final int size;

  Primitive(Memory carrier, int size) {
    this.carrier = carrier;
    this.size = size;
  }

  /** The kind of array that holds it. */
  public Memory carrier() {
    return carrier;
  }

  public boolean isInteger() {
    return compareTo(CHAR) <= 0;
  }

  boolean isUnsigned() {
    return isInteger() && compareTo(UNSIGNED_BYTE) >= 0;
  }

  boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }

  boolean isComplex() {
    return size != carrier.width;
  }

  /** Whether its values have an order, so that they have a minimum. */
  public boolean isOrdered() {
    return isInteger() || isReal();
  }
}
