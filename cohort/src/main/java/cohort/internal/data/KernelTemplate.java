package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/**
 * The reduction kernel. Only copies of this class run: see {@link Specialiser}.
 *
 * <pre>
 * key bits   20         19..16        15..12       11..8       7..4      3..0
 *            in place   result kind   right kind   left kind   carrier   operation
 * </pre>
 */
final class KernelTemplate extends Kernel {
  private static final int KEY = (int) Specialiser.keyOf(MethodHandles.lookup());
  private static final int OPERATION = KEY & 15;
  private static final Memory CARRIER = Memory.values()[(KEY >> 4) & 15];
  private static final Memory LEFT = Memory.values()[(KEY >> 8) & 15];
  private static final Memory RIGHT = Memory.values()[(KEY >> 12) & 15];
  private static final Memory RESULT = Memory.values()[(KEY >> 16) & 15];
  private static final boolean IN_PLACE = (KEY >> 20) != 0;
  private static final long WIDTH = CARRIER.width;

  @Override
  void combine(
      Object left,
      long leftAt,
      Object right,
      long rightAt,
      Object result,
      long resultAt,
      int count) {
    MemorySegment a = LEFT.view(left);
    MemorySegment b = RIGHT.view(right);
    MemorySegment c = IN_PLACE ? b : RESULT.view(result);
    for (int n = 0; n < count; n++) {
      long i = leftAt + n * WIDTH;
      long j = rightAt + n * WIDTH;
      long k = IN_PLACE ? j : resultAt + n * WIDTH;
      if (CARRIER == Memory.DOUBLES) {
        c.set(
            JAVA_DOUBLE_UNALIGNED,
            k,
            Arithmetic.doubles(
                OPERATION, a.get(JAVA_DOUBLE_UNALIGNED, i), b.get(JAVA_DOUBLE_UNALIGNED, j)));
      } else if (CARRIER == Memory.FLOATS) {
        c.set(
            JAVA_FLOAT_UNALIGNED,
            k,
            Arithmetic.floats(
                OPERATION, a.get(JAVA_FLOAT_UNALIGNED, i), b.get(JAVA_FLOAT_UNALIGNED, j)));
      } else if (WIDTH == 8) {
        c.set(
            JAVA_LONG_UNALIGNED,
            k,
            Arithmetic.longs(
                OPERATION, a.get(JAVA_LONG_UNALIGNED, i), b.get(JAVA_LONG_UNALIGNED, j)));
      } else if (WIDTH == 4) {
        c.set(
            JAVA_INT_UNALIGNED,
            k,
            Arithmetic.ints(OPERATION, a.get(JAVA_INT_UNALIGNED, i), b.get(JAVA_INT_UNALIGNED, j)));
      } else if (WIDTH == 2) {
        c.set(
            JAVA_SHORT_UNALIGNED,
            k,
            (short)
                Arithmetic.ints(
                    OPERATION, a.get(JAVA_SHORT_UNALIGNED, i), b.get(JAVA_SHORT_UNALIGNED, j)));
      } else {
        c.set(
            JAVA_BYTE,
            k,
            (byte) Arithmetic.ints(OPERATION, a.get(JAVA_BYTE, i), b.get(JAVA_BYTE, j)));
      }
    }
  }
}
