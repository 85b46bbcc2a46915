package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The reduction kernel. Only copies of this class run: see {@link Specialiser}.
 *
 * <pre>
 * key bits   22       21..20   19..16        15..12       11..8       7..4      3..0
 *            viewed   paired   result kind   right kind   left kind   carrier   operation
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
final class KernelTemplate extends Kernel {
  private static final int KEY = (int) Specialiser.keyOf(MethodHandles.lookup());
  private static final int OPERATION = KEY & 15;
  private static final Memory CARRIER = Memory.values()[(KEY >> 4) & 15];
  private static final Memory LEFT = Memory.values()[(KEY >> 8) & 15];
  private static final Memory RIGHT = Memory.values()[(KEY >> 12) & 15];
  private static final Memory RESULT = Memory.values()[(KEY >> 16) & 15];
  private static final boolean LEFT_IS_PAIRED = (KEY & LEFT_PAIRED) != 0;
  private static final boolean RIGHT_IS_PAIRED = (KEY & RIGHT_PAIRED) != 0;
  private static final boolean ALL_NATIVE =
      LEFT == Memory.NATIVE && RIGHT == LEFT && RESULT == LEFT;
  private static final @Nullable Class<? extends MemorySegment> LEFT_VIEW = viewClass(LEFT);
  private static final @Nullable Class<? extends MemorySegment> RIGHT_VIEW = viewClass(RIGHT);
  private static final @Nullable Class<? extends MemorySegment> RESULT_VIEW = viewClass(RESULT);
  private static final long WIDTH = CARRIER.width;

  // These masks change no value. They prove to the JIT that addresses cannot overflow.
  private static final int COUNT_MASK = 0xFFFF;
  private static final int INDEX_MASK = (1 << 29) - 1;

  @Override
  void combine(
      Object left,
      long leftAt,
      Object right,
      long rightAt,
      Object result,
      long resultAt,
      int count) {
    MemorySegment a = LEFT_VIEW != null ? LEFT_VIEW.cast(left) : LEFT.view(left);
    MemorySegment b = RIGHT_VIEW != null ? RIGHT_VIEW.cast(right) : RIGHT.view(right);
    MemorySegment c = RESULT_VIEW != null ? RESULT_VIEW.cast(result) : RESULT.view(result);
    a = LEFT_IS_PAIRED && (KEY & VIEWED) != 0 ? c : a;
    b = RIGHT_IS_PAIRED && (KEY & VIEWED) != 0 ? c : b;
    count &= COUNT_MASK;
    for (int n = 0; n < count; n++) {
      long k = resultAt + n * WIDTH;
      long i = LEFT_IS_PAIRED ? k : leftAt + n * WIDTH;
      long j = RIGHT_IS_PAIRED ? k : rightAt + n * WIDTH;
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

  @Override
  void combineReals(
      Object left,
      int leftIndex,
      Object right,
      int rightIndex,
      Object result,
      int resultIndex,
      int count) {
    Object a = LEFT_IS_PAIRED && LEFT == Memory.NATIVE ? result : left;
    Object b = RIGHT_IS_PAIRED && RIGHT == Memory.NATIVE ? result : right;
    count &= COUNT_MASK;
    resultIndex = bounded(RESULT, resultIndex);
    int i = LEFT_IS_PAIRED ? resultIndex : bounded(LEFT, leftIndex);
    int j = RIGHT_IS_PAIRED ? resultIndex : bounded(RIGHT, rightIndex);
    int done = 0;
    if (ALL_NATIVE && CARRIER == Memory.DOUBLES) {
      // Four values that are all read before any is written make a vector, overlap or not.
      DoubleBuffer c = (DoubleBuffer) result;
      for (; done < count - 3; done += 4) {
        double first = doubleResult(a, i + done, b, j + done);
        double second = doubleResult(a, i + done + 1, b, j + done + 1);
        double third = doubleResult(a, i + done + 2, b, j + done + 2);
        double fourth = doubleResult(a, i + done + 3, b, j + done + 3);
        c.put(resultIndex + done, first);
        c.put(resultIndex + done + 1, second);
        c.put(resultIndex + done + 2, third);
        c.put(resultIndex + done + 3, fourth);
      }
    }
    for (int n = done; n < count; n++) {
      if (CARRIER == Memory.DOUBLES && RESULT == Memory.NATIVE) {
        ((DoubleBuffer) result).put(resultIndex + n, doubleResult(a, i + n, b, j + n));
      } else if (CARRIER == Memory.DOUBLES) {
        ((double[]) result)[resultIndex + n] = doubleResult(a, i + n, b, j + n);
      } else if (RESULT == Memory.NATIVE) {
        ((FloatBuffer) result).put(resultIndex + n, floatResult(a, i + n, b, j + n));
      } else {
        ((float[]) result)[resultIndex + n] = floatResult(a, i + n, b, j + n);
      }
    }
  }

  private static @Nullable Class<? extends MemorySegment> viewClass(Memory kind) {
    return (KEY & VIEWED) == 0 ? null : kind.viewClass();
  }

  private static int bounded(Memory kind, int index) {
    return kind == Memory.NATIVE ? index & INDEX_MASK : index;
  }

  private static double doubleAt(Memory kind, Object values, int index) {
    return kind == Memory.NATIVE ? ((DoubleBuffer) values).get(index) : ((double[]) values)[index];
  }

  private static double doubleResult(Object left, int i, Object right, int j) {
    return Arithmetic.doubles(OPERATION, doubleAt(LEFT, left, i), doubleAt(RIGHT, right, j));
  }

  private static float floatAt(Memory kind, Object values, int index) {
    return kind == Memory.NATIVE ? ((FloatBuffer) values).get(index) : ((float[]) values)[index];
  }

  private static float floatResult(Object left, int i, Object right, int j) {
    return Arithmetic.floats(OPERATION, floatAt(LEFT, left, i), floatAt(RIGHT, right, j));
  }
}
