package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/**
 * A predefined operation on single primitives, which a {@link Kernel} applies to the user's own
 * arrays if their indexes agree, and else to typed tiles.
 */
@SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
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
      return;
    }
    long at = offsetInArray(result, resultAt);
    boolean leftIsThere = at >= 0 && offsetInArray(left, leftAt) == at;
    boolean rightIsThere = at >= 0 && offsetInArray(right, rightAt) == at;
    if (leftIsThere && rightIsThere) {
      combineInArrays(left.base, right.base, result.base, at, null, 0, length);
    } else if (leftIsThere && left.base != result.base) {
      combineInArrays(left.base, result.base, result.base, at, right, rightAt, length);
    } else if (rightIsThere && right.base != result.base) {
      combineInArrays(result.base, right.base, result.base, at, left, leftAt, length);
    } else {
      super.combine(left, leftAt, right, rightAt, result, resultAt, length);
    }
  }

  /** The byte offset of a packed position in an array that the kernel can index, else -1. */
  private long offsetInArray(Span span, long position) {
    long at = span.start + position;
    return span.kind == tileKind && span.isDense() && (at & (unit - 1)) == 0 ? at : -1;
  }

  /**
   * Combines arrays where they lie, at one byte offset in all three. An operand that lies elsewhere
   * is first brought into the result.
   */
  private void combineInArrays(
      Object left,
      Object right,
      Object result,
      long at,
      @Nullable Span elsewhere,
      long position,
      long length) {
    for (long done = 0; done < length; done += Workspace.TILE) {
      int piece = (int) Math.min(Workspace.TILE, length - done);
      if (elsewhere != null) {
        elsewhere.pack(position + done, tileKind, result, at + done, piece);
      }
      int from = (int) ((at + done) / unit);
      kernel.combine(left, right, result, from, from + piece / unit);
    }
  }

  @Override
  void combineTiles(Object left, Object right, int length) {
    kernel.combine(left, right, right, 0, length / unit);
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
