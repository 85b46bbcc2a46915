package cohort.internal.rma;

import cohort.internal.data.Arithmetic;
import cohort.internal.data.Basis;
import cohort.internal.data.Primitive;
import cohort.internal.data.Reduction;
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

  /** The most bytes of whole elements in a batch. */
  int batchBytes() {
    return Pieces.BATCH_BYTES - Pieces.BATCH_BYTES % basis.size();
  }
}
