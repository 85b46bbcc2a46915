package cohort.internal.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Values of 1, 2, 4 or 8 bytes in an array of bytes. */
final class Values {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Values() {}

  /** Reads a value and extends its sign. */
  static long get(byte[] bytes, int at, int width) {
    return switch (width) {
      case 8 -> (long) LONGS.get(bytes, at);
      case 4 -> (int) INTS.get(bytes, at);
      case 2 -> (bytes[at] & 0xFF) | (bytes[at + 1] << 8);
      default -> bytes[at];
    };
  }

  static void set(byte[] bytes, int at, int width, long bits) {
    if (width == 8) {
      LONGS.set(bytes, at, bits);
    } else if (width == 4) {
      INTS.set(bytes, at, (int) bits);
    } else {
      bytes[at + width - 1] = (byte) (bits >> 8);
      bytes[at] = (byte) bits;
    }
  }

  /** Reads a float or a double. */
  static double getReal(byte[] bytes, int at, int width) {
    long bits = get(bytes, at, width);
    return width == 8 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
  }

  static void setReal(byte[] bytes, int at, int width, double value) {
    set(
        bytes,
        at,
        width,
        width == 8 ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value));
  }
}
