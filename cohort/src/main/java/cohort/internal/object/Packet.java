package cohort.internal.object;

import cohort.Buf;
import java.lang.reflect.Array;

/**
 * An encoded object: a primitive array and what it stands for. Its <em>label</em>, the array's
 * length above 8 bits for the kind, is all that a receiver needs to make room for it.
 */
record Packet(Kind kind, Object array) {
  static final Packet NULL = new Packet(Kind.NULL, new byte[0]);

  /** A packet to receive into. */
  static Packet allocate(long label) {
    Kind kind = Kind.ALL.get((int) label & 0xFF);
    return new Packet(kind, kind.newArray.apply((int) (label >>> Byte.SIZE)));
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same Cohort.
  long label() {
    return (long) Array.getLength(array) << Byte.SIZE | kind.ordinal();
  }

  Buf buf() {
    return Buf.raw(array, 0, Array.getLength(array), kind.element);
  }

  Packet copy() {
    Packet copy = allocate(label());
    buf().copyTo(copy.buf());
    return copy;
  }
}
