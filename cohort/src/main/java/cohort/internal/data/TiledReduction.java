package cohort.internal.data;

/** A reduction that packs its operands into small arrays, and so works on any layout and memory. */
abstract class TiledReduction extends Reduction {
  /** The packed size of one operand. */
  final int unit;

  TiledReduction(int unit, boolean commutative, boolean streams) {
    super(commutative, streams && 64 % unit == 0);
    this.unit = unit;
  }

  /** Sets the first {@code length} bytes of {@code right} to {@code left op right}. */
  abstract void combineTiles(byte[] left, byte[] right, int length);

  @Override
  void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
    byte[] leftTile = result.workspace().leftTile();
    byte[] rightTile = result.workspace().rightTile();
    int step = Workspace.TILE - Workspace.TILE % unit;
    for (long done = 0; done < length; done += step) {
      int piece = (int) Math.min(step, length - done);
      left.pack(leftAt + done, Memory.BYTES, leftTile, 0, piece);
      right.pack(rightAt + done, Memory.BYTES, rightTile, 0, piece);
      combineTiles(leftTile, rightTile, piece);
      result.unpack(resultAt + done, Memory.BYTES, rightTile, 0, piece);
    }
  }
}
