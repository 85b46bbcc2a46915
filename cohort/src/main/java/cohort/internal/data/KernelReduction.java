package cohort.internal.data;

import java.lang.foreign.MemorySegment;

/**
 * A predefined operation on single primitives, run by a {@link Kernel} straight on dense memory.
 */
final class KernelReduction extends TiledReduction {
  private final int operation;
  private final Memory carrier;

  KernelReduction(int code, Primitive type, boolean dense) {
    super(type.carrier.width, true, dense);
    carrier = type.carrier;
    if (type.isUnsigned() && (code == Arithmetic.MAX || code == Arithmetic.MIN)) {
      operation = code == Arithmetic.MAX ? Arithmetic.UNSIGNED_MAX : Arithmetic.UNSIGNED_MIN;
    } else {
      operation = code;
    }
  }

  @Override
  void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
    if (length <= 8 && (leftAt | rightAt | resultAt) == 0) {
      combineWord(left.packWord((int) length), (int) length, right, result, true);
    } else if (isDirect(left) && isDirect(right) && isDirect(result)) {
      Kernel.run(
          operation,
          carrier,
          left.kind,
          left.base,
          left.start + leftAt,
          right.kind,
          right.base,
          right.start + rightAt,
          result,
          resultAt,
          length);
    } else {
      super.combine(left, leftAt, right, rightAt, result, resultAt, length);
    }
  }

  /** These operations commute exactly, in floating point too, so the side does not matter. */
  @Override
  public void combinePacked(
      long position,
      MemorySegment nativeSource,
      long offset,
      long length,
      Span operand,
      Span result,
      boolean packedIsLeft) {
    if (isDirect(operand) && isDirect(result)) {
      Kernel.run(
          operation,
          carrier,
          Memory.NATIVE,
          nativeSource,
          offset,
          operand.kind,
          operand.base,
          operand.start + position,
          result,
          position,
          length);
    } else {
      super.combinePacked(position, nativeSource, offset, length, operand, result, packedIsLeft);
    }
  }

  @Override
  public void combineWord(long word, int length, Span operand, Span result, boolean packedIsLeft) {
    long other = operand.packWord(length);
    result.unpackWord(
        length == unit
            ? Arithmetic.bits(operation, carrier, word, other)
            : lanes(word, other, length),
        length);
  }

  private long lanes(long a, long b, int length) {
    long mask = -1L >>> (Long.SIZE - 8 * unit);
    long combined = 0;
    for (int shift = 0; shift < 8 * length; shift += 8 * unit) {
      combined |= (Arithmetic.bits(operation, carrier, a >>> shift, b >>> shift) & mask) << shift;
    }
    return combined;
  }

  @Override
  void combineTiles(byte[] left, byte[] right, int length) {
    Kernel.of(operation, carrier, Memory.BYTES, Memory.BYTES, Memory.BYTES, false)
        .combine(left, 0, right, 0, right, 0, length / unit);
  }

  private static boolean isDirect(Span span) {
    return span.isDense() && span.kind != Memory.BOOLEANS;
  }
}
