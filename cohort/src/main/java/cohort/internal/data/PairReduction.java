package cohort.internal.data;

/**
 * MINLOC and MAXLOC. Of equal values the lower index wins. A NaN beats every number, as it does in
 * MIN and MAX, which keeps the result independent of the order of the operands.
 */
final class PairReduction extends TiledReduction<byte[]> {
  private final boolean maximum;
  private final Primitive value;
  private final Primitive index;

  PairReduction(int code, Primitive value, Primitive index, boolean dense) {
    super(Memory.BYTES, value.size + index.size, true, dense);
    maximum = code == Arithmetic.MAXLOC;
    this.value = value;
    this.index = index;
  }

  @Override
  void combineTiles(byte[] left, byte[] right, int length) {
    for (int at = 0; at < length; at += unit) {
      int indexAt = at + value.size;
      int order = order(value, left, right, at, maximum);
      if (order < 0 || (order == 0 && order(index, left, right, indexAt, false) < 0)) {
        Values.set(right, at, value.size, Values.get(left, at, value.size));
        Values.set(right, indexAt, index.size, Values.get(left, indexAt, index.size));
      }
    }
  }

  /** Negative if the left one wins, positive if the right one does. */
  private static int order(Primitive type, byte[] left, byte[] right, int at, boolean largest) {
    int ascending;
    if (type.isReal()) {
      double a = Values.getReal(left, at, type.size);
      double b = Values.getReal(right, at, type.size);
      if (Double.isNaN(a) || Double.isNaN(b)) {
        return Boolean.compare(Double.isNaN(b), Double.isNaN(a));
      }
      ascending = a == b ? 0 : Double.compare(a, b);
    } else {
      long a = Values.get(left, at, type.size);
      long b = Values.get(right, at, type.size);
      ascending = type.isUnsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    }
    return largest ? -ascending : ascending;
  }
}
