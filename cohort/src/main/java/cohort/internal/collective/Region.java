package cohort.internal.collective;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A range of packed bytes, named without the memory, so that a schedule serves any buffers of the
 * same sizes.
 *
 * @param part which of the side's parts, or which piece of scratch memory
 */
record Region(Space space, int part, long position, long bytes) {
  enum Space {
    SEND,
    RECV,
    SCRATCH
  }

  static final Region EMPTY = new Region(Space.SCRATCH, 0, 0, 0);

  /** Stands for the blocks on a rank that has none. */
  static final Region[] NONE = {};

  Region slice(long from, long length) {
    return new Region(space, part, position + from, length);
  }

  /** Cuts this into equal blocks. */
  Region[] cut(int count) {
    Region[] blocks = new Region[count];
    for (int i = 0; i < count; i++) {
      blocks[i] = slice(i * (bytes / count), bytes / count);
    }
    return blocks;
  }

  /** Cuts this into blocks of the given sizes. */
  Region[] cut(long[] sizes) {
    Region[] blocks = new Region[sizes.length];
    long from = 0;
    for (int i = 0; i < sizes.length; i++) {
      blocks[i] = slice(from, sizes[i]);
      from += sizes[i];
    }
    return blocks;
  }

  /**
   * Cuts this into blocks that are as equal as they can be when all cuts are at multiples of a
   * grain.
   */
  Region[] share(int count, long grain) {
    long grains = Math.ceilDiv(bytes, grain);
    long[] sizes = new long[count];
    long left = bytes;
    for (int i = 0; i < count; i++) {
      sizes[i] = Math.min(left, (grains / count + (i < grains % count ? 1 : 0)) * grain);
      left -= sizes[i];
    }
    return cut(sizes);
  }

  boolean overlaps(Region other) {
    return isBeside(other)
        && Math.max(position, other.position)
            < Math.min(position + bytes, other.position + other.bytes);
  }

  boolean isFollowedBy(Region next) {
    return isBeside(next) && position + bytes == next.position;
  }

  private boolean isBeside(Region other) {
    return space == other.space && part == other.part;
  }

  static boolean areAdjacent(Region[] blocks) {
    for (int i = 1; i < blocks.length; i++) {
      if (!blocks[i - 1].isFollowedBy(blocks[i])) {
        return false;
      }
    }
    return true;
  }

  /** Adjacent blocks as one region; {@code to} is exclusive. */
  static Region join(Region[] blocks, int from, int to) {
    Region last = blocks[to - 1];
    return blocks[from].slice(0, last.position + last.bytes - blocks[from].position);
  }

  static Region join(Region[] blocks) {
    return join(blocks, 0, blocks.length);
  }

  static long[] sizes(Region[] blocks) {
    long[] sizes = new long[blocks.length];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = blocks[i].bytes;
    }
    return sizes;
  }

  static long total(long[] sizes) {
    long total = 0;
    for (long size : sizes) {
      total = Math.addExact(total, size);
    }
    return total;
  }

  /** The blocks at some indexes. */
  static Region[] pick(Region[] blocks, int[] indexes) {
    Region[] picked = new Region[indexes.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = blocks[indexes[i]];
    }
    return picked;
  }

  /** The blocks from one on, and then those before it. */
  static Region[] rotate(Region[] blocks, int first) {
    Region[] rotated = Arrays.copyOfRange(blocks, first, first + blocks.length);
    System.arraycopy(blocks, 0, rotated, blocks.length - first, first);
    return rotated;
  }

  // Written out, because the generated ones take tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Region that
        && isBeside(that)
        && position == that.position
        && bytes == that.bytes;
  }

  @Override
  public int hashCode() {
    return Objects.hash(space, part, position, bytes);
  }
}
