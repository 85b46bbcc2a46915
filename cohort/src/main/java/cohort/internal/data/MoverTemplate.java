package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import cohort.internal.os.Memcpy;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/**
 * The copy kernels. Only copies of this class run: see {@link Specialiser}.
 *
 * <p>Methods pass bases to each other, never views, so that no view is allocated whatever the JIT
 * chooses to inline.
 *
 * <pre>
 * key bits   31..24      23..16        15..8   7..4      3..0
 *            to stride   from stride   block   to kind   from kind     (a size of 0: not constant)
 * </pre>
 */
final class MoverTemplate extends Mover {
  private static final long KEY = Specialiser.keyOf(MethodHandles.lookup());
  private static final Memory FROM = Memory.values()[(int) KEY & 15];
  private static final Memory TO = Memory.values()[(int) (KEY >> 4) & 15];
  private static final long BLOCK = (KEY >> 8) & 255;
  private static final long FROM_STRIDE = (KEY >> 16) & 255;
  private static final long TO_STRIDE = (KEY >> 24) & 255;

  @Override
  void copy(Object from, long fromAt, Object to, long toAt, long length) {
    if (length > SMALL_BLOCK) {
      MemorySegment.copy(FROM.view(from), fromAt, TO.view(to), toAt, length);
    } else if (length >= 8) {
      copyWords(from, fromAt, to, toAt, length);
    } else {
      write(to, toAt, read(from, fromAt, (int) length), (int) length);
    }
  }

  /** Copies 8 to 32 bytes as words that may overlap, and reads all before it writes any. */
  private static void copyWords(Object from, long fromAt, Object to, long toAt, long length) {
    MemorySegment source = FROM.view(from);
    MemorySegment target = TO.view(to);
    long first = source.get(JAVA_LONG_UNALIGNED, fromAt);
    long last = source.get(JAVA_LONG_UNALIGNED, fromAt + length - 8);
    if (length > 16) {
      long second = source.get(JAVA_LONG_UNALIGNED, fromAt + 8);
      long third = source.get(JAVA_LONG_UNALIGNED, fromAt + length - 16);
      target.set(JAVA_LONG_UNALIGNED, toAt + 8, second);
      target.set(JAVA_LONG_UNALIGNED, toAt + length - 16, third);
    }
    target.set(JAVA_LONG_UNALIGNED, toAt, first);
    target.set(JAVA_LONG_UNALIGNED, toAt + length - 8, last);
  }

  @Override
  long read(Object from, long at, int length) {
    MemorySegment source = FROM.view(from);
    if (length == 8) {
      return source.get(JAVA_LONG_UNALIGNED, at);
    }
    if (length == 4) {
      return Integer.toUnsignedLong(source.get(JAVA_INT_UNALIGNED, at));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (source.get(JAVA_BYTE, at + i) & 0xFFL) << (8 * i);
    }
    return word;
  }

  @Override
  void write(Object to, long at, long word, int length) {
    MemorySegment target = TO.view(to);
    if (length == 8) {
      target.set(JAVA_LONG_UNALIGNED, at, word);
    } else if (length == 4) {
      target.set(JAVA_INT_UNALIGNED, at, (int) word);
    } else {
      for (int i = 0; i < length; i++) {
        target.set(JAVA_BYTE, at + i, (byte) (word >>> (8 * i)));
      }
    }
  }

  @Override
  boolean copyBulk(Object from, long fromAt, MemorySegment to, long toAt, long length) {
    Memcpy.copy(FROM.view(from), fromAt, TO.view(to), toAt, length);
    return true;
  }

  @Override
  void strided(
      Object from,
      long fromAt,
      long fromStride,
      Object to,
      long toAt,
      long toStride,
      int count,
      long block) {
    long fromStep = FROM_STRIDE == 0 ? fromStride : FROM_STRIDE;
    long toStep = TO_STRIDE == 0 ? toStride : TO_STRIDE;
    for (int i = 0; i < count; i++) {
      copyBlock(from, fromAt + i * fromStep, to, toAt + i * toStep, block);
    }
  }

  @Override
  void gather(
      Object from,
      long fromAt,
      long[] offsets,
      int first,
      int end,
      Object to,
      long toAt,
      long block) {
    long step = BLOCK == 0 ? block : BLOCK;
    for (int i = 0; i < end - first; i++) {
      copyBlock(from, fromAt + offsets[first + i], to, toAt + i * step, block);
    }
  }

  @Override
  void scatter(
      Object from,
      long fromAt,
      long[] offsets,
      int first,
      int end,
      Object to,
      long toAt,
      long block) {
    long step = BLOCK == 0 ? block : BLOCK;
    for (int i = 0; i < end - first; i++) {
      copyBlock(from, fromAt + i * step, to, toAt + offsets[first + i], block);
    }
  }

  private void copyBlock(Object from, long fromAt, Object to, long toAt, long block) {
    if (BLOCK == 8) {
      TO.view(to).set(JAVA_LONG_UNALIGNED, toAt, FROM.view(from).get(JAVA_LONG_UNALIGNED, fromAt));
    } else if (BLOCK == 4) {
      TO.view(to).set(JAVA_INT_UNALIGNED, toAt, FROM.view(from).get(JAVA_INT_UNALIGNED, fromAt));
    } else if (BLOCK == 2) {
      TO.view(to)
          .set(JAVA_SHORT_UNALIGNED, toAt, FROM.view(from).get(JAVA_SHORT_UNALIGNED, fromAt));
    } else if (BLOCK == 1) {
      TO.view(to).set(JAVA_BYTE, toAt, FROM.view(from).get(JAVA_BYTE, fromAt));
    } else {
      copy(from, fromAt, to, toAt, BLOCK == 0 ? block : BLOCK);
    }
  }
}
