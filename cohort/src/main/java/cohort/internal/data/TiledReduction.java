package cohort.internal.data;

/**
 * A reduction that packs its operands into small arrays, and so works on any layout and memory.
 *
 * @param <T> the type of those arrays
 */
abstract class TiledReduction<T> extends Reduction {
  /** The packed size of one operand. */
  final int unit;

  final Memory tileKind;

  TiledReduction(Memory tileKind, int unit, boolean commutative, boolean streams) {
    super(commutative, streams && 64 % unit == 0);
    this.tileKind = tileKind;
    this.unit = unit;
  }

  /** Sets the first {@code length} bytes of {@code right} to {@code left op right}. */
  abstract void combineTiles(T left, T right, int length);

  @Override
  @SuppressWarnings("unchecked") // The tiles' kind is that of T.
  void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
    T leftTile = (T) result.workspace().tile(tileKind, 0);
    T rightTile = (T) result.workspace().tile(tileKind, 1);
    int step = Workspace.TILE - Workspace.TILE % unit;
    for (long done = 0; done < length; done += step) {
      int piece = (int) Math.min(step, length - done);
      left.pack(leftAt + done, tileKind, leftTile, 0, piece);
      right.pack(rightAt + done, tileKind, rightTile, 0, piece);
      combineTiles(leftTile, rightTile, piece);
      result.unpack(resultAt + done, tileKind, rightTile, 0, piece);
    }
  }
}
