package cohort.internal.data;

import java.lang.invoke.MethodHandles;

/**
 * The reduction kernel. Only copies of this class run: see {@link Specialiser}.
 *
 * <pre>
 * key bits   7..4            3..0
 *            arrays' kind    operation
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
final class KernelTemplate extends Kernel {
  private static final int KEY = (int) Specialiser.keyOf(MethodHandles.lookup());
  private static final int OPERATION = KEY & 15;
  private static final Memory KIND = Memory.values()[KEY >> 4];

  @Override
  void combine(Object left, Object right, int count) {
    for (int i = 0; i < count; i++) {
      if (KIND == Memory.DOUBLES) {
        double[] b = (double[]) right;
        b[i] = Arithmetic.doubles(OPERATION, ((double[]) left)[i], b[i]);
      } else if (KIND == Memory.FLOATS) {
        float[] b = (float[]) right;
        b[i] = Arithmetic.floats(OPERATION, ((float[]) left)[i], b[i]);
      } else if (KIND == Memory.LONGS) {
        long[] b = (long[]) right;
        b[i] = Arithmetic.longs(OPERATION, ((long[]) left)[i], b[i]);
      } else if (KIND == Memory.INTS) {
        int[] b = (int[]) right;
        b[i] = Arithmetic.ints(OPERATION, ((int[]) left)[i], b[i]);
      } else if (KIND == Memory.SHORTS) {
        short[] b = (short[]) right;
        b[i] = (short) Arithmetic.ints(OPERATION, ((short[]) left)[i], b[i]);
      } else {
        byte[] b = (byte[]) right;
        b[i] = (byte) Arithmetic.ints(OPERATION, ((byte[]) left)[i], b[i]);
      }
    }
  }
}
