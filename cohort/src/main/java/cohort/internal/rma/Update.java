package cohort.internal.rma;

import cohort.internal.data.Arithmetic;
import cohort.internal.data.Basis;
import cohort.internal.data.Primitive;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import org.jspecify.annotations.Nullable;

/**
 * What an accumulate does to each element.
 *
 * @param code one of {@link Arithmetic}'s operations, or {@link #SWAP}
 * @param expected what a swap compares with
 * @param reduction null for a swap
 */
@SuppressWarnings("EnumOrdinal") // All processes of a job run the same version.
record Update(int code, Basis basis, long expected, @Nullable Reduction reduction) {
  static final int SWAP = 127;

  private static final Primitive[] PRIMITIVES = Primitive.values();

  static Update decode(long word, long expected) {
    int code = (int) word & 0xFF;
    int index = (int) (word >> 16);
    Basis basis =
        new Basis(PRIMITIVES[(int) (word >> 8) & 0xFF], index == 0 ? null : PRIMITIVES[index - 1]);
    return new Update(code, basis, expected, code == SWAP ? null : Reduction.of(code, basis));
  }

  long encode() {
    Primitive index = basis.index();
    return code | basis.value().ordinal() << 8 | (index == null ? 0 : index.ordinal() + 1) << 16;
  }

  boolean onlyReads() {
    return code == Arithmetic.NO_OP;
  }

  private boolean addsDoubles() {
    return code == Arithmetic.SUM && basis.value() == Primitive.DOUBLE;
  }

  /** The most bytes of whole elements within a limit. */
  int wholeBytes(int limit) {
    return limit - limit % basis.size();
  }

  /** Applies it to a range of the packed streams. The caller keeps all other accumulates away. */
  void apply(Span origin, Span target, @Nullable Span result, long position, long length) {
    if (result != null) {
      Span.copy(target, position, result, position, length);
    }
    if (reduction == null) {
      if (target.packWord() == expected) {
        Span.copy(origin, 0, target, 0, length);
      }
    } else if (!onlyReads()) {
      long done = addsDoubles() ? DoubleSum.addBlocks(origin, target, position, length) : 0;
      if (done < length) {
        reduction.combineRange(origin, target, target, position + done, length - done);
      }
    }
  }
}
