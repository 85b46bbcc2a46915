package cohort.internal.data;

/**
 * The predefined operations on single values, for each of the JVM's four arithmetic types. Every
 * path through a reduction ends here, so all give the same result. Operations are plain ints and
 * these methods call no others, so that the JIT reduces each to one instruction in a kernel.
 */
public final class Arithmetic {
  public static final int SUM = 0;
  public static final int PROD = 1;
  public static final int MAX = 2;
  public static final int MIN = 3;
  public static final int BAND = 4;
  public static final int BOR = 5;
  public static final int BXOR = 6;
  public static final int LAND = 7;
  public static final int LOR = 8;
  public static final int LXOR = 9;
  public static final int MAXLOC = 10;
  public static final int MINLOC = 11;
  public static final int REPLACE = 12;
  public static final int NO_OP = 13;
  static final int OPERATIONS = 14;

  // What MAX and MIN become on unsigned types.
  static final int UNSIGNED_MAX = 14;
  static final int UNSIGNED_MIN = 15;

  private Arithmetic() {}

  /** Also serves bytes and shorts: extending their sign keeps their unsigned order too. */
  static int ints(int operation, int a, int b) {
    return switch (operation) {
      case SUM -> a + b;
      case PROD -> a * b;
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case BAND -> a & b;
      case BOR -> a | b;
      case BXOR -> a ^ b;
      case LAND -> ((a | -a) & (b | -b)) >>> 31;
      case LOR -> (a | -a | b | -b) >>> 31;
      case LXOR -> ((a | -a) ^ (b | -b)) >>> 31;
      case UNSIGNED_MAX ->
          Math.max(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
      default -> Math.min(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
    };
  }

  static long longs(int operation, long a, long b) {
    return switch (operation) {
      case SUM -> a + b;
      case PROD -> a * b;
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case BAND -> a & b;
      case BOR -> a | b;
      case BXOR -> a ^ b;
      case LAND -> ((a | -a) & (b | -b)) >>> 63;
      case LOR -> (a | -a | b | -b) >>> 63;
      case LXOR -> ((a | -a) ^ (b | -b)) >>> 63;
      case UNSIGNED_MAX -> Math.max(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
      default -> Math.min(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
    };
  }

  static float floats(int operation, float a, float b) {
    return switch (operation) {
      case SUM -> a + b;
      case PROD -> a * b;
      case MAX -> Math.max(a, b);
      default -> Math.min(a, b);
    };
  }

  static double doubles(int operation, double a, double b) {
    return switch (operation) {
      case SUM -> a + b;
      case PROD -> a * b;
      case MAX -> Math.max(a, b);
      default -> Math.min(a, b);
    };
  }

  /** Combines the values in the low bytes of two words. The result's other bytes are undefined. */
  static long bits(int operation, Memory carrier, long a, long b) {
    if (carrier == Memory.DOUBLES) {
      return Double.doubleToRawLongBits(
          doubles(operation, Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
    }
    if (carrier == Memory.FLOATS) {
      return Float.floatToRawIntBits(
          floats(operation, Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b)));
    }
    int unused = Long.SIZE - 8 * carrier.width;
    return longs(operation, a << unused >> unused, b << unused >> unused);
  }
}
