package cohort.internal.data;

/**
 * A reusable cursor over the runs of memory that a range of a packed stream occupies, in packed
 * order. The stream is that of an endless row of elements of one type, as in a file view. Runs that
 * touch are reported as one. Allocates nothing; for one thread.
 */
public final class Runs {
  private Plan plan = Plan.BYTES;
  private long position;
  private long end;
  private long offset;
  private long length;

  // The run that starts at position (if aheadLength > 0), and the evenly spaced ones after it.
  private long aheadOffset;
  private long aheadLength;
  private long followers;
  private long followerLength;
  private long followerStride;

  /** Starts over, before the first run of {@code length} packed bytes from {@code position}. */
  public void reset(Plan plan, long position, long length) {
    this.plan = plan;
    this.position = position;
    end = plan.size == 0 ? position : position + length;
    aheadLength = 0;
    if (position < end) {
      seek();
    }
  }

  /** Moves to the next run, and says whether there is one. */
  public boolean next() {
    if (position >= end) {
      return false;
    }
    offset = aheadOffset;
    length = 0;
    do {
      long piece = Math.min(aheadLength, end - position);
      length += piece;
      position += piece;
      if (position == end) {
        break;
      }
      advance();
    } while (aheadOffset == offset + length);
    return true;
  }

  /** The current run's byte offset from the origin of the first element. */
  public long offset() {
    return offset;
  }

  /** The current run's length in bytes. */
  public long length() {
    return length;
  }

  /** The packed position of the current run's first byte. */
  public long position() {
    return position - length;
  }

  /**
   * The offset of the byte at a packed position, in a type that is not empty. Resets the cursor.
   */
  public long offsetOf(Plan plan, long position) {
    reset(plan, position, 1);
    return aheadOffset;
  }

  /**
   * The first packed position from {@code low} up to {@code high} whose byte lies at or after
   * {@code offset}, else {@code high}. The type's offsets must not decrease. Resets the cursor.
   */
  public long positionOf(Plan plan, long offset, long low, long high) {
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (offsetOf(plan, middle) < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void advance() {
    if (followers == 0) {
      seek();
      return;
    }
    followers--;
    aheadOffset += aheadLength - followerLength + followerStride;
    aheadLength = followerLength;
  }

  private void seek() {
    if (plan.dense) {
      found(plan.first + position, end - position);
    } else {
      plan.shape.locateInRow(this, plan.first, plan.extent, Long.MAX_VALUE, position);
    }
  }

  void found(long offset, long length) {
    aheadOffset = offset;
    aheadLength = length;
    followers = 0;
  }

  void followedBy(long count, long length, long stride) {
    followers = count;
    followerLength = length;
    followerStride = stride;
  }
}
