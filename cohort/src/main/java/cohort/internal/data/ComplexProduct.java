package cohort.internal.data;

/** PROD on complex numbers, computed in double precision. */
final class ComplexProduct extends TiledReduction<byte[]> {
  ComplexProduct(Primitive type, boolean dense) {
    super(Memory.BYTES, type.size, true, dense);
  }

  @Override
  void combineTiles(byte[] left, byte[] right, int length) {
    int width = unit / 2;
    for (int at = 0; at < length; at += unit) {
      double a = Values.getReal(left, at, width);
      double b = Values.getReal(left, at + width, width);
      double c = Values.getReal(right, at, width);
      double d = Values.getReal(right, at + width, width);
      Values.setReal(right, at, width, a * c - b * d);
      Values.setReal(right, at + width, width, a * d + b * c);
    }
  }
}
