package cohort.internal.transport.memory;

import java.lang.foreign.MemorySegment;

/** The writing end of a {@link Ring}: claim, fill, publish. */
final class RingWriter {
  static final long FULL = -1;

  /** A link that has carried this much is busy enough for a large ring. */
  private static final long BUSY_BYTES = 8 * Ring.SMALL_BYTES;

  final MemorySegment memory;
  final long channel;
  private final Territory territory;

  /** {@linkplain Wire#place Places}: the memory's start, and the ring. */
  private final long origin;

  private long base;
  private int capacity = Ring.SMALL_BYTES;
  private long position;

  /** Frames may end at or before this position without wrapping or a look at the reader. */
  private long limit;

  /** Below this position, a slot may start with old payload that could pass for a header. */
  private long staleUntil;

  private long ownedUntil;
  private long nextGrowthAttempt;

  RingWriter(Territory territory) {
    this.territory = territory;
    memory = territory.shared.memory();
    channel = territory.newChannel();
    origin = Wire.place(memory, 0);
    base = origin + channel + Channel.RING;
  }

  long position() {
    return position;
  }

  /** The position that the reader has passed. Pairs with the store in {@link RingReader}. */
  long consumed() {
    return Wire.getAcquire(memory, origin + channel + Channel.CONSUMED);
  }

  /** The longest payload that belongs in the ring itself. */
  int mostInline() {
    return capacity == Ring.SMALL_BYTES ? 128 : capacity / 8;
  }

  /** Returns the place at which to build a frame, or {@link #FULL}. Claims need no undoing. */
  long claim(int bytes) {
    return position + bytes <= limit || makeRoom(bytes) ? place(position) : FULL;
  }

  /** Call before writing payload to a claim, which stays there even if it is never published. */
  void aboutToFill(int bytes) {
    staleUntil = Math.max(staleUntil, position + bytes + capacity);
  }

  void publish(long description, int bytes) {
    long start = position;
    position = start + bytes;
    if (position < staleUntil) {
      Wire.set(memory, place(position), 0);
    }
    Wire.setRelease(memory, place(start), description | Integer.toUnsignedLong(Ring.stamp(start)));
  }

  /**
   * Takes over the lines that the next frames will need. Stores that miss wait for each other, one
   * line at a time, unless they stand side by side as they do here. It cannot be done long before,
   * because the reader's prefetcher takes the lines back. The next header's line is left alone.
   *
   * @param bytes what the last frame took
   * @param burst whether nothing has come back since the frame before
   */
  void prepare(int bytes, boolean burst) {
    if (!burst) {
      ownedUntil = 0;
      own(bytes);
    } else if (position + bytes + Ring.LINE > ownedUntil) {
      ownedUntil = own(Math.max(Ring.LOOK_AHEAD, 4 * bytes));
    }
  }

  private long own(int bytes) {
    long end = Math.min(limit, position + bytes);
    long at = Math.max(ownedUntil, (position | (Ring.LINE - 1)) + 1);
    for (; at < end; at += Ring.LINE) {
      Wire.set(memory, place(at), 0);
    }
    return at;
  }

  /** Moves to a large ring if this one is small and the process can spare one. */
  void grow() {
    if (capacity != Ring.SMALL_BYTES || position < nextGrowthAttempt) {
      return;
    }
    long large = territory.newRing();
    if (large == Territory.NONE) {
      nextGrowthAttempt = position + 64 * BUSY_BYTES;
      return;
    }
    // The slot at the position is always free: makeRoom keeps one in hand.
    Wire.set(memory, place(position) + Ring.A, large);
    staleUntil = 0;
    publish(Ring.describe(Ring.JUMP, 0, 0, 0), Ring.SLOT);
    base = origin + large;
    capacity = Ring.LARGE_BYTES;
    limit = 0;
  }

  /** The reader has gone for good. */
  void close() {
    territory.giveBack(channel, capacity == Ring.SMALL_BYTES ? Territory.NONE : base - origin);
  }

  private boolean makeRoom(int bytes) {
    long free = consumed() + capacity - Ring.SLOT;
    if (capacity == Ring.SMALL_BYTES && (position >= BUSY_BYTES || position + bytes > free)) {
      grow();
      free = consumed() + capacity - Ring.SLOT;
    }
    long lapEnd = (position | (capacity - 1)) + 1;
    if (position + bytes > lapEnd) {
      if (lapEnd + bytes > free) {
        return false;
      }
      int skipped = (int) (lapEnd - position);
      aboutToFill(skipped);
      publish(Ring.describe(Ring.WRAP, 0, 0, 0), skipped);
      lapEnd += capacity;
    }
    limit = Math.min(free, lapEnd);
    return position + bytes <= limit;
  }

  /** The offset in {@link #memory} of a place. */
  long offsetOf(long place) {
    return place - origin;
  }

  private long place(long at) {
    return base + (at & (capacity - 1));
  }
}
