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
  void combine(Object left, Object right, Object result, int from, int to) {
    for (int i = from; i < to; i++) {
      if (KIND == Memory.DOUBLES) {
        ((double[]) result)[i] =
            Arithmetic.doubles(OPERATION, ((double[]) left)[i], ((double[]) right)[i]);
      } else if (KIND == Memory.FLOATS) {
        ((float[]) result)[i] =
            Arithmetic.floats(OPERATION, ((float[]) left)[i], ((float[]) right)[i]);
      } else if (KIND == Memory.LONGS) {
        ((long[]) result)[i] = Arithmetic.longs(OPERATION, ((long[]) left)[i], ((long[]) right)[i]);
      } else if (KIND == Memory.INTS) {
        ((int[]) result)[i] = Arithmetic.ints(OPERATION, ((int[]) left)[i], ((int[]) right)[i]);
      } else if (KIND == Memory.SHORTS) {
        ((short[]) result)[i] =
            (short) Arithmetic.ints(OPERATION, ((short[]) left)[i], ((short[]) right)[i]);
      } else {
        ((byte[]) result)[i] =
            (byte) Arithmetic.ints(OPERATION, ((byte[]) left)[i], ((byte[]) right)[i]);
      }
    }
  }
}
