package cohort.internal.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Copies bytes from one kind of {@link Memory} to another. Offsets and strides are in bytes. */
abstract class Mover {
  /** The longest block that gets code of its own. */
  static final int SMALL_BLOCK = 32;

  /** Beyond a cache line, memory sets the pace and a constant stride gains nothing. */
  private static final int SMALL_STRIDE = 64;

  private static final Specialiser<Mover> COPIES =
      new Specialiser<>(Mover.class, MoverTemplate.class);
  private static final @Nullable Mover[] PLAIN = new Mover[1 << 8];

  /** A mover for blocks of any length and stride. */
  static Mover of(Memory from, Memory to) {
    Mover mover = PLAIN[kinds(from, to)];
    return mover != null ? mover : firstOf(from, to);
  }

  /** A mover for blocks of this length only. */
  static Mover of(Memory from, Memory to, long block) {
    return block > SMALL_BLOCK || hasBooleans(from, to)
        ? of(from, to)
        : COPIES.get(kinds(from, to) | block << 8);
  }

  /** A mover for blocks of this length and these strides only. */
  static Mover of(Memory from, Memory to, long block, long fromStride, long toStride) {
    return block <= SMALL_BLOCK
            && isSmall(fromStride)
            && isSmall(toStride)
            && !hasBooleans(from, to)
        ? COPIES.get(kinds(from, to) | block << 8 | fromStride << 16 | toStride << 24)
        : of(from, to, block);
  }

  private static boolean isSmall(long stride) {
    return stride > 0 && stride <= SMALL_STRIDE;
  }

  private static boolean hasBooleans(Memory from, Memory to) {
    return from == Memory.BOOLEANS || to == Memory.BOOLEANS;
  }

  @SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
  private static int kinds(Memory from, Memory to) {
    return from.ordinal() | to.ordinal() << 4;
  }

  private static Mover firstOf(Memory from, Memory to) {
    Mover mover =
        hasBooleans(from, to) ? BooleanMover.between(from, to) : COPIES.get(kinds(from, to));
    PLAIN[kinds(from, to)] = mover;
    return mover;
  }

  /** Copies one run. The two ranges may overlap. */
  abstract void copy(Object from, long fromAt, Object to, long toAt, long length);

  /** Reads up to 8 bytes of the source kind into the low bytes of a word. */
  abstract long read(Object from, long at, int length);

  /** Writes up to 8 low bytes of a word to the target kind. */
  abstract void write(Object to, long at, long word, int length);

  /** Copies one run with the C library, if it can, and says whether it did. */
  boolean copyBulk(Object from, long fromAt, MemorySegment to, long toAt, long length) {
    return false;
  }

  /** Copies {@code count} blocks that are evenly spaced on both sides. */
  void strided(
      Object from,
      long fromAt,
      long fromStride,
      Object to,
      long toAt,
      long toStride,
      int count,
      long block) {
    for (int i = 0; i < count; i++) {
      copy(from, fromAt + i * fromStride, to, toAt + i * toStride, block);
    }
  }

  /**
   * Packs the blocks at {@code fromAt + offsets[i]}, for i from {@code first} up to {@code end}.
   */
  void gather(
      Object from,
      long fromAt,
      long[] offsets,
      int first,
      int end,
      Object to,
      long toAt,
      long block) {
    for (int i = first; i < end; i++) {
      copy(from, fromAt + offsets[i], to, toAt + (i - first) * block, block);
    }
  }

  /** The reverse of {@link #gather}. */
  void scatter(
      Object from,
      long fromAt,
      long[] offsets,
      int first,
      int end,
      Object to,
      long toAt,
      long block) {
    for (int i = first; i < end; i++) {
      copy(from, fromAt + (i - first) * block, to, toAt + offsets[i], block);
    }
  }
}
