package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import cohort.internal.os.Libc;
import cohort.internal.os.Memcpy;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The copy kernels. Only copies of this class run: see {@link Specialiser}, which also says why the
 * methods are long.
 *
 * <pre>
 * key bits   35     34       33..32   31..24      23..16        15..8   7..4      3..0
 *            long   viewed   mode     to stride   from stride   block   to kind   from kind   (0: varies)
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
final class MoverTemplate extends Mover {
  private static final long KEY = Specialiser.keyOf(MethodHandles.lookup());
  private static final Memory FROM = Memory.values()[(int) KEY & 15];
  private static final Memory TO = Memory.values()[(int) (KEY >> 4) & 15];
  private static final long BLOCK = (KEY >> 8) & 255;
  private static final long FROM_STRIDE = (KEY >> 16) & 255;
  private static final long TO_STRIDE = (KEY >> 24) & 255;
  private static final long MODE = (KEY >> 32) & 3;
  private static final boolean HAS_BOOLEANS = FROM == Memory.BOOLEANS || TO == Memory.BOOLEANS;
  private static final @Nullable Class<? extends MemorySegment> FROM_VIEW =
      (KEY & VIEWED) == 0 ? null : FROM.viewClass();
  private static final @Nullable Class<? extends MemorySegment> TO_VIEW =
      (KEY & VIEWED) == 0 ? null : TO.viewClass();

  /** Threads race on this, which only makes for a few more rehearsals. */
  private int rehearsals = 1500;

  @Override
  void rehearse(Object view) {
    Class<? extends MemorySegment> type = FROM == Memory.NATIVE ? TO_VIEW : FROM_VIEW;
    if (FROM != TO && type != null && rehearsals > 0) {
      rehearsals--;
      for (int i = 0; i < 8; i++) {
        var _ = type.cast(view).asReadOnly();
      }
    }
  }

  @Override
  void copy(Object from, long fromAt, Object to, long toAt, long length) {
    if (FROM == Memory.BOOLEANS && TO == Memory.BOOLEANS) {
      System.arraycopy(from, (int) fromAt, to, (int) toAt, (int) length);
      return;
    }
    MemorySegment source = FROM_VIEW != null ? FROM_VIEW.cast(from) : FROM.view(from);
    MemorySegment target = TO_VIEW != null ? TO_VIEW.cast(to) : TO.view(to);
    // A short run moves as pieces that may overlap, all read before any is written.
    if (FROM == Memory.BOOLEANS) {
      for (int i = 0; i < (int) length; i++) {
        target.set(JAVA_BYTE, toAt + i, (byte) (((boolean[]) from)[(int) fromAt + i] ? 1 : 0));
      }
    } else if (TO == Memory.BOOLEANS) {
      for (int i = 0; i < (int) length; i++) {
        ((boolean[]) to)[(int) toAt + i] = source.get(JAVA_BYTE, fromAt + i) != 0;
      }
    } else if (MODE == BULK) {
      try {
        Memcpy.MEMCPY.invokeExact(
            target.asSlice(toAt, length), source.asSlice(fromAt, length), length);
      } catch (Throwable thrown) {
        throw Libc.unchecked(thrown);
      }
    } else if ((KEY & LONG_RUNS) != 0 || length > SMALL_BLOCK || length < 4) {
      // Given layouts, the JDK calls the JVM's stub, and inlines no loops for short runs.
      MemorySegment.copy(source, JAVA_BYTE, fromAt, target, JAVA_BYTE, toAt, length);
    } else if (length >= 8) {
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
    } else {
      int first = source.get(JAVA_INT_UNALIGNED, fromAt);
      int last = source.get(JAVA_INT_UNALIGNED, fromAt + length - 4);
      target.set(JAVA_INT_UNALIGNED, toAt, first);
      target.set(JAVA_INT_UNALIGNED, toAt + length - 4, last);
    }
  }

  @Override
  void copyBlocks(
      Object from,
      long fromAt,
      long fromStride,
      Object to,
      long toAt,
      long toStride,
      long[] offsets,
      int first,
      int count,
      long block) {
    MemorySegment source = FROM_VIEW != null ? FROM_VIEW.cast(from) : FROM.view(from);
    MemorySegment target = TO_VIEW != null ? TO_VIEW.cast(to) : TO.view(to);
    long fromStep = FROM_STRIDE == 0 ? fromStride : FROM_STRIDE;
    long toStep = TO_STRIDE == 0 ? toStride : TO_STRIDE;
    for (int n = 0; n < count; n++) {
      long i = fromAt + (MODE == GATHER ? offsets[first + n] : n * fromStep);
      long j = toAt + (MODE == SCATTER ? offsets[first + n] : n * toStep);
      if (BLOCK == 0 && HAS_BOOLEANS) {
        copy(from, i, to, j, block);
      } else if (BLOCK == 0) {
        MemorySegment.copy(source, JAVA_BYTE, i, target, JAVA_BYTE, j, block);
      }
      // Words first, then what is left of the block.
      if (BLOCK == 32) {
        target.set(JAVA_LONG_UNALIGNED, j + 24, source.get(JAVA_LONG_UNALIGNED, i + 24));
      }
      if (BLOCK >= 24) {
        target.set(JAVA_LONG_UNALIGNED, j + 16, source.get(JAVA_LONG_UNALIGNED, i + 16));
      }
      if (BLOCK >= 16) {
        target.set(JAVA_LONG_UNALIGNED, j + 8, source.get(JAVA_LONG_UNALIGNED, i + 8));
      }
      if (BLOCK >= 8) {
        target.set(JAVA_LONG_UNALIGNED, j, source.get(JAVA_LONG_UNALIGNED, i));
      }
      if ((BLOCK & 4) != 0) {
        target.set(
            JAVA_INT_UNALIGNED, j + (BLOCK & -8), source.get(JAVA_INT_UNALIGNED, i + (BLOCK & -8)));
      }
      if ((BLOCK & 2) != 0) {
        target.set(
            JAVA_SHORT_UNALIGNED,
            j + (BLOCK & -4),
            source.get(JAVA_SHORT_UNALIGNED, i + (BLOCK & -4)));
      }
      if ((BLOCK & 1) != 0) {
        target.set(JAVA_BYTE, j + BLOCK - 1, source.get(JAVA_BYTE, i + BLOCK - 1));
      }
    }
  }

  @Override
  void copyRuns(
      Object from,
      long fromAt,
      Object to,
      long toAt,
      long[] offsets,
      long[] starts,
      int first,
      int count) {
    MemorySegment source = FROM_VIEW != null ? FROM_VIEW.cast(from) : FROM.view(from);
    MemorySegment target = TO_VIEW != null ? TO_VIEW.cast(to) : TO.view(to);
    for (int n = first; n < first + count; n++) {
      long i = fromAt + (MODE == GATHER ? offsets[n] : starts[n]);
      long j = toAt + (MODE == GATHER ? starts[n] : offsets[n]);
      long length = starts[n + 1] - starts[n];
      if (HAS_BOOLEANS) {
        copy(from, i, to, j, length);
      } else {
        MemorySegment.copy(source, JAVA_BYTE, i, target, JAVA_BYTE, j, length);
      }
    }
  }
}
