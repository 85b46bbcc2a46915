package cohort.internal.data;

import static cohort.internal.data.Memories.bytesOf;
import static cohort.internal.data.Memories.holding;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares every path through a reduction with plain arithmetic, bit for bit. */
class PredefinedReductionTest {
  private static final List<Op> OPS =
      List.of(Op.SUM, Op.PROD, Op.MAX, Op.MIN, Op.LAND, Op.LOR, Op.LXOR, Op.BAND, Op.BOR, Op.BXOR);
  private static final List<Datatype> INTEGERS =
      List.of(
          Datatype.BYTE,
          Datatype.SHORT,
          Datatype.INT,
          Datatype.LONG,
          Datatype.CHAR,
          Datatype.UNSIGNED_BYTE,
          Datatype.UNSIGNED_SHORT,
          Datatype.UNSIGNED_INT,
          Datatype.UNSIGNED_LONG);

  @Property(seed = "1", tries = 1500)
  void integers(@ForAll Random random) {
    check(
        random, OPS.get(random.nextInt(OPS.size())), INTEGERS.get(random.nextInt(INTEGERS.size())));
  }

  @Property(seed = "2", tries = 1500)
  void reals(@ForAll Random random) {
    check(
        random,
        OPS.get(random.nextInt(4)),
        random.nextBoolean() ? Datatype.FLOAT : Datatype.DOUBLE);
  }

  private static void check(Random random, Op op, Datatype type) {
    int size = (int) type.size();
    int count =
        1 + random.nextInt(new int[] {8 / size, 40, 3000 / size, 40_000 / size}[random.nextInt(4)]);
    byte[] a = values(random, type, count);
    byte[] b = values(random, type, count);
    byte[] expected = new byte[a.length];
    for (int at = 0; at < a.length; at += size) {
      Values.set(
          expected, at, size, model(op, type, Values.get(a, at, size), Values.get(b, at, size)));
    }
    Span left = place(random, type, a);
    Span right = place(random, type, b);
    Span result =
        List.of(left, right, place(random, type, new byte[a.length])).get(random.nextInt(3));
    Reduction reduction = Reduction.of(op, Plan.of(type));
    if (random.nextBoolean()) {
      reduction.combine(left, right, result);
    } else if (a.length <= 8) {
      reduction.combineWord(left.packWord(), a.length, right, result, true);
    } else {
      MemorySegment packed = holding(Memory.NATIVE, a);
      int split = 64 * random.nextInt(a.length / 64 + 1);
      reduction.combinePacked(0, packed, 0, split, right, result, true);
      reduction.combinePacked(split, packed, split, a.length - split, right, result, false);
    }
    assertArrayEquals(expected, packed(result), op + " on " + count + " " + type);
    assertArrayEquals(result == left ? expected : a, packed(left));
    assertArrayEquals(result == right ? expected : b, packed(right));
  }

  private static byte[] values(Random random, Datatype type, int count) {
    int size = (int) type.size();
    ByteBuffer bytes = ByteBuffer.allocate(count * size).order(ByteOrder.nativeOrder());
    for (int i = 0; i < count; i++) {
      boolean zero = random.nextInt(4) == 0;
      double real = zero ? Math.copySign(0.0, random.nextGaussian()) : random.nextGaussian();
      if (type == Datatype.DOUBLE) {
        bytes.putDouble(real);
      } else if (type == Datatype.FLOAT) {
        bytes.putFloat((float) real);
      } else {
        Values.set(bytes.array(), i * size, size, zero ? 0 : random.nextLong());
      }
    }
    return bytes.array();
  }

  /** The values in random memory, at a random offset, and now and then with gaps. */
  private static Span place(Random random, Datatype type, byte[] values) {
    Memory own = Plan.of(type).basis().value().carrier;
    Memory kind =
        List.of(own, own, Memory.NATIVE, Memory.NATIVE, Memory.BYTES).get(random.nextInt(5));
    long offset = new int[] {0, 0, 0, 16, 24, 3}[random.nextInt(6)];
    Datatype layout = random.nextInt(8) == 0 ? type.resized(0, 2 * type.size()) : type;
    MemorySegment memory = Memories.zeros(kind, offset + 2L * values.length);
    Buf buffer = Buf.raw(memory, offset, values.length / type.size(), layout);
    buffer.unpack(Buf.of(values), 0);
    return Span.of(buffer);
  }

  private static byte[] packed(Span span) {
    MemorySegment packed = Memories.zeros(Memory.NATIVE, span.bytes());
    span.pack(0, packed, 0, span.bytes());
    return bytesOf(packed);
  }

  private static long model(Op op, Datatype type, long a, long b) {
    if (type == Datatype.DOUBLE) {
      return Double.doubleToRawLongBits(
          real(op, Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
    }
    if (type == Datatype.FLOAT) {
      return Float.floatToRawIntBits(
          (float) real(op, Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b)));
    }
    return switch (op.toString()) {
      case "SUM" -> a + b;
      case "PROD" -> a * b;
      case "MAX" -> number(type, a).max(number(type, b)).longValue();
      case "MIN" -> number(type, a).min(number(type, b)).longValue();
      case "LAND" -> a != 0 && b != 0 ? 1 : 0;
      case "LOR" -> a != 0 || b != 0 ? 1 : 0;
      case "LXOR" -> (a != 0) != (b != 0) ? 1 : 0;
      case "BAND" -> a & b;
      case "BOR" -> a | b;
      default -> a ^ b;
    };
  }

  private static BigInteger number(Datatype type, long bits) {
    boolean unsigned = type == Datatype.CHAR || type.name().startsWith("UNSIGNED");
    BigInteger signed = BigInteger.valueOf(bits);
    return unsigned ? signed.mod(BigInteger.ONE.shiftLeft(8 * (int) type.size())) : signed;
  }

  private static double real(Op op, double a, double b) {
    return switch (op.toString()) {
      case "SUM" -> a + b;
      case "PROD" -> a * b;
      case "MAX" -> Math.max(a, b);
      default -> Math.min(a, b);
    };
  }
}
