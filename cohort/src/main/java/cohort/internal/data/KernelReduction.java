package cohort.internal.data;

import java.lang.foreign.MemorySegment;

/**
 * A predefined operation on single primitives, run by a {@link Kernel} straight on dense memory.
 */
final class KernelReduction extends TiledReduction {
  /** Shorter runs are over before a vector loop has started. */
  private static final int LONG_RUN = 1024;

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
      run(left.kind, left.base, left.start + leftAt, right, rightAt, result, resultAt, length);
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
      run(Memory.NATIVE, nativeSource, offset, operand, position, result, position, length);
    } else {
      super.combinePacked(position, nativeSource, offset, length, operand, result, packedIsLeft);
    }
  }

  private void run(
      Memory leftKind,
      Object left,
      long leftAt,
      Span right,
      long rightPosition,
      Span result,
      long position,
      long length) {
    long rightAt = right.start + rightPosition;
    long resultAt = result.start + position;
    if (length < LONG_RUN) {
      Kernel.of(operation, carrier, leftKind, right.kind, result.kind, 0)
          .combine(left, leftAt, right.base, rightAt, result.base, resultAt, (int) length / unit);
      return;
    }
    Vectoriser vectoriser = result.workspace().vectoriser();
    vectoriser.left.set(leftKind, left, leftAt);
    vectoriser.right.set(right.kind, right.base, rightAt);
    vectoriser.result.set(result.kind, result.base, resultAt);
    vectoriser.combine(operation, carrier, length);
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
    Kernel.of(
            operation,
            carrier,
            Memory.BYTES,
            Memory.BYTES,
            Memory.BYTES,
            Kernel.LEFT_PAIRED | Kernel.RIGHT_PAIRED)
        .combine(left, 0, right, 0, right, 0, length / unit);
  }

  private static boolean isDirect(Span span) {
    return span.isDense() && span.kind != Memory.BOOLEANS;
  }
}
