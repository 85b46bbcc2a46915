package cohort.internal.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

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

  /** Values of 1, 2, 4 or 8 bytes in a tile. */
  static final class Values {
    private static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS =
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Values() {}

    /** Reads a value and extends its sign. */
    static long get(byte[] tile, int at, int width) {
      return switch (width) {
        case 8 -> (long) LONGS.get(tile, at);
        case 4 -> (int) INTS.get(tile, at);
        case 2 -> (tile[at] & 0xFF) | (tile[at + 1] << 8);
        default -> tile[at];
      };
    }

    static void set(byte[] tile, int at, int width, long bits) {
      if (width == 8) {
        LONGS.set(tile, at, bits);
      } else if (width == 4) {
        INTS.set(tile, at, (int) bits);
      } else {
        tile[at + width - 1] = (byte) (bits >> 8);
        tile[at] = (byte) bits;
      }
    }

    /** Reads a float or a double. */
    static double getReal(byte[] tile, int at, int width) {
      long bits = get(tile, at, width);
      return width == 8 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    static void setReal(byte[] tile, int at, int width, double value) {
      set(
          tile,
          at,
          width,
          width == 8 ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value));
    }
  }
}
