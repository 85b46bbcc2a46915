package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

/** Direct access to the commonest tiny messages, which need no kernel. */
final class Words {
  private Words() {}

  /** Whether the other methods serve these bytes. */
  static boolean reaches(Memory kind, long at, int length) {
    if (kind == Memory.NATIVE || kind == Memory.BYTES) {
      return length == 8 || length == 4;
    }
    return length == kind.width && length >= 4 && (at & (length - 1)) == 0;
  }

  static long get(Memory kind, Object base, long at, int length) {
    if (kind == Memory.NATIVE) {
      return length == 8
          ? Memory.NATIVE.view(base).get(JAVA_LONG_UNALIGNED, at)
          : Integer.toUnsignedLong(Memory.NATIVE.view(base).get(JAVA_INT_UNALIGNED, at));
    } else if (kind == Memory.BYTES) {
      return Values.get((byte[]) base, (int) at, length) & (-1L >>> (Long.SIZE - 8 * length));
    } else if (kind == Memory.DOUBLES) {
      return Double.doubleToRawLongBits(((double[]) base)[(int) (at >> 3)]);
    } else if (kind == Memory.LONGS) {
      return ((long[]) base)[(int) (at >> 3)];
    } else if (kind == Memory.INTS) {
      return Integer.toUnsignedLong(((int[]) base)[(int) (at >> 2)]);
    }
    return Integer.toUnsignedLong(Float.floatToRawIntBits(((float[]) base)[(int) (at >> 2)]));
  }

  static void set(Memory kind, Object base, long at, int length, long word) {
    if (kind == Memory.NATIVE && length == 8) {
      Memory.NATIVE.view(base).set(JAVA_LONG_UNALIGNED, at, word);
    } else if (kind == Memory.NATIVE) {
      Memory.NATIVE.view(base).set(JAVA_INT_UNALIGNED, at, (int) word);
    } else if (kind == Memory.BYTES) {
      Values.set((byte[]) base, (int) at, length, word);
    } else if (kind == Memory.DOUBLES) {
      ((double[]) base)[(int) (at >> 3)] = Double.longBitsToDouble(word);
    } else if (kind == Memory.LONGS) {
      ((long[]) base)[(int) (at >> 3)] = word;
    } else if (kind == Memory.INTS) {
      ((int[]) base)[(int) (at >> 2)] = (int) word;
    } else {
      ((float[]) base)[(int) (at >> 2)] = Float.intBitsToFloat((int) word);
    }
  }
}
