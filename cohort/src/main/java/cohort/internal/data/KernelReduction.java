package cohort.internal.data;

/** A predefined operation on single primitives, which a {@link Kernel} applies to typed tiles. */
final class KernelReduction extends TiledReduction<Object> {
  private final int operation;
  private final Memory carrier;
  private final Kernel kernel;

  KernelReduction(int code, Primitive type, boolean dense) {
    super(tileKind(type.carrier), type.carrier.width, true, dense);
    carrier = type.carrier;
    if (type.isUnsigned() && (code == Arithmetic.MAX || code == Arithmetic.MIN)) {
      operation = code == Arithmetic.MAX ? Arithmetic.UNSIGNED_MAX : Arithmetic.UNSIGNED_MIN;
    } else {
      operation = code;
    }
    kernel = Kernel.of(operation, tileKind(carrier));
  }

  private static Memory tileKind(Memory carrier) {
    return carrier == Memory.CHARS
        ? Memory.SHORTS
        : carrier == Memory.BOOLEANS ? Memory.BYTES : carrier;
  }

  @Override
  void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
    if (length <= 8 && (leftAt | rightAt | resultAt) == 0) {
      combineWord(left.packWord((int) length), (int) length, right, result, true);
    } else {
      super.combine(left, leftAt, right, rightAt, result, resultAt, length);
    }
  }

  @Override
  void combineTiles(Object left, Object right, int length) {
    kernel.combine(left, right, length / unit);
  }

  /** These operations commute exactly, in floating point too, so the side does not matter. */
  @Override
  public void combineWord(long word, int length, Span operand, Span result, boolean packedIsLeft) {
    long other = operand.packWord(length);
    result.unpackWord(
        length == unit
            ? Arithmetic.bits(operation, carrier, word, other)
            : lanes(word, other, length),
        length);
  }

  @Override
  public int valueBytes() {
    return unit;
  }

  @Override
  public long combineValues(long left, long right) {
    return Arithmetic.bits(operation, carrier, left, right);
  }

  private long lanes(long a, long b, int length) {
    long mask = -1L >>> (Long.SIZE - 8 * unit);
    long combined = 0;
    for (int shift = 0; shift < 8 * length; shift += 8 * unit) {
      combined |= (Arithmetic.bits(operation, carrier, a >>> shift, b >>> shift) & mask) << shift;
    }
    return combined;
  }
}
