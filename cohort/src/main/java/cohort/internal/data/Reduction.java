package cohort.internal.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An operation bound to a type. Immutable and thread-safe: temporaries belong to the result's span.
 * The spans of one call have the same type signature, but may differ in layout and kind of memory.
 */
public abstract class Reduction {
  private final boolean commutative;
  private final boolean streams;

  Reduction(boolean commutative, boolean streams) {
    this.commutative = commutative;
    this.streams = streams;
  }

  /** Binds an operation to a type; null if it does not apply. */
  public static @Nullable Reduction of(Operator operator, Plan plan) {
    if (operator.binder != null) {
      return operator.binder.bind(plan, operator.commutative);
    }
    Reduction known = plan.reductions[operator.code];
    return known != null ? known : bindPredefined(operator.code, plan);
  }

  /** The same for a predefined operation that another process has named by its code. */
  public static @Nullable Reduction of(int code, Basis basis) {
    return predefined(code, basis, true);
  }

  private static @Nullable Reduction bindPredefined(int code, Plan plan) {
    Reduction reduction = predefined(code, plan.basis(), plan.dense);
    plan.reductions[code] = reduction;
    return reduction;
  }

  private static @Nullable Reduction predefined(int code, @Nullable Basis basis, boolean dense) {
    if (code >= Arithmetic.REPLACE) {
      return new Selection(code == Arithmetic.REPLACE, dense);
    }
    if (basis == null) {
      return null;
    }
    Primitive value = basis.value();
    Primitive index = basis.index();
    if (index != null) {
      return code >= Arithmetic.MAXLOC ? new PairReduction(code, value, index, dense) : null;
    }
    boolean applies =
        switch (code) {
          case Arithmetic.SUM, Arithmetic.PROD -> value.isOrdered() || value.isComplex();
          case Arithmetic.MAX, Arithmetic.MIN -> value.isOrdered();
          case Arithmetic.BAND, Arithmetic.BOR, Arithmetic.BXOR -> value.isInteger();
          case Arithmetic.LAND, Arithmetic.LOR, Arithmetic.LXOR ->
              value.isInteger() || value == Primitive.BOOLEAN;
          default -> false;
        };
    if (!applies) {
      return null;
    }
    return code == Arithmetic.PROD && value.isComplex()
        ? new ComplexProduct(value, dense)
        : new KernelReduction(code, value, dense);
  }

  /** Whether the operands may be swapped. */
  public final boolean isCommutative() {
    return commutative;
  }

  /** The packed size of the least operand, for the type that this was bound to. */
  public final long unit(Plan plan) {
    return this instanceof TiledReduction tiled ? tiled.unit : plan.size;
  }

  /**
   * Whether {@link #combinePacked} and {@link #combineWord} work, on fragments of the packed stream
   * that start at multiples of 64 bytes.
   */
  public final boolean streams() {
    return streams;
  }

  /**
   * Sets all of {@code result} to {@code left op right}. It may be the very memory of either, but
   * must not overlap them otherwise.
   */
  public final void combine(Span left, Span right, Span result) {
    if (result.bytes() != 0) {
      combine(left, 0, right, 0, result, 0, result.bytes());
    }
  }

  /** The same for one range of all three, which holds whole operands. */
  public final void combineRange(Span left, Span right, Span result, long position, long length) {
    combine(left, position, right, position, result, position, length);
  }

  /** The size of the values that {@link #combineValues} takes, or -1 if it takes none. */
  public int valueBytes() {
    return -1;
  }

  /** Combines two single values, each in the low bytes of a word. */
  public long combineValues(long left, long right) {
    throw new UnsupportedOperationException();
  }

  /** Combines ranges of the packed streams, which hold whole operands. */
  abstract void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length);

  /** Combines packed bytes with a range of {@code operand}, into that range of {@code result}. */
  public void combinePacked(
      long position,
      MemorySegment nativeSource,
      long offset,
      long length,
      Span operand,
      Span result,
      boolean packedIsLeft) {
    Span packed = result.workspace().spare();
    packed.setBytes(nativeSource, offset, length);
    combineSpare(packed, position, operand, result, packedIsLeft);
  }

  /** As {@link #combinePacked}, for a whole stream of at most 8 bytes that is held in a word. */
  public void combineWord(long word, int length, Span operand, Span result, boolean packedIsLeft) {
    long[] holder = result.workspace().word;
    holder[0] = word;
    Span packed = result.workspace().spare();
    packed.set(Memory.LONGS, holder, 0, length, Plan.BYTES);
    combineSpare(packed, 0, operand, result, packedIsLeft);
  }

  private void combineSpare(
      Span packed, long position, Span operand, Span result, boolean packedIsLeft) {
    try {
      if (packedIsLeft) {
        combine(packed, 0, operand, position, result, position, packed.bytes());
      } else {
        combine(operand, position, packed, 0, result, position, packed.bytes());
      }
    } finally {
      packed.clear();
    }
  }

  /**
   * REPLACE and NO_OP. The left operand is the one that arrives, as {@code in} is in the standard.
   */
  private static final class Selection extends Reduction {
    private final boolean takesLeft;

    Selection(boolean takesLeft, boolean dense) {
      super(false, dense);
      this.takesLeft = takesLeft;
    }

    @Override
    void combine(
        Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
      Span.copy(takesLeft ? left : right, takesLeft ? leftAt : rightAt, result, resultAt, length);
    }
  }
}
