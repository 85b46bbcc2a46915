package cohort.internal.object;

import cohort.Datatype;
import java.util.List;
import java.util.function.IntFunction;

/** What a packet stands for, and the kind of array that holds it. */
enum Kind {
  BYTES(Datatype.BYTE, byte[]::new),
  SHORTS(Datatype.SHORT, short[]::new),
  CHARS(Datatype.CHAR, char[]::new),
  INTS(Datatype.INT, int[]::new),
  LONGS(Datatype.LONG, long[]::new),
  FLOATS(Datatype.FLOAT, float[]::new),
  DOUBLES(Datatype.DOUBLE, double[]::new),
  BOOLEANS(Datatype.BOOLEAN, boolean[]::new),
  INT(INTS),
  LONG(LONGS),
  DOUBLE(DOUBLES),
  LATIN1_STRING(BYTES),
  /** As chars, since every charset would replace a lone surrogate. */
  STRING(CHARS),
  NULL(BYTES),
  SERIALIZED(BYTES),
  /** By a user's codec. */
  ENCODED(BYTES),
  /** In place of an object, a {@link Fault}. */
  FAULT(CHARS);

  static final List<Kind> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // Only a predefined type's layout is used.
  final Datatype element;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  final IntFunction<Object> newArray;

  Kind(Datatype element, IntFunction<Object> newArray) {
    this.element = element;
    this.newArray = newArray;
  }

  Kind(Kind carrier) {
    this(carrier.element, carrier.newArray);
  }
}
