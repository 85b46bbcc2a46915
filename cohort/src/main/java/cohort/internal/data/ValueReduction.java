package cohort.internal.data;

import java.util.function.LongBinaryOperator;

/** A user's function of two primitive values, applied to each value in a type. */
final class ValueReduction extends TiledReduction<byte[]> {
  private final LongBinaryOperator function;

  ValueReduction(int width, LongBinaryOperator function, boolean commutative) {
    // Not streamed: that would run the user's code inside the progress engine.
    super(Memory.BYTES, width, commutative, false);
    this.function = function;
  }

  @Override
  void combineTiles(byte[] left, byte[] right, int length) {
    for (int at = 0; at < length; at += unit) {
      long bits = function.applyAsLong(Values.get(left, at, unit), Values.get(right, at, unit));
      Values.set(right, at, unit, bits);
    }
  }
}
