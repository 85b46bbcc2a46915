package cohort.internal.transport.memory;

import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The reading end of a {@link Ring}. */
final class RingReader {
  /** What {@link #header} returns when no frame is ready. */
  static final long EMPTY = 0;

  private final MemorySegment memory;

  /** {@linkplain Wire#place Places}: the memory's start, the consumed position, and the ring. */
  private final long origin;

  private final long consumed;
  private long base;
  private int mask = Ring.SMALL_BYTES - 1;
  private long position;
  private long fetchedUntil;

  @SuppressWarnings("UnusedVariable") // Without a use, the JIT would drop the loads.
  private long fetched;

  RingReader(MemorySegment memory, long channel) {
    this.memory = memory;
    origin = Wire.place(memory, 0);
    consumed = origin + channel + Channel.CONSUMED;
    base = origin + channel + Channel.RING;
  }

  long position() {
    return position;
  }

  /** The next frame's header. Pairs with the store in {@link RingWriter#publish}. */
  long header() {
    long header = Wire.getAcquire(memory, base + (position & mask));
    return (int) header == Ring.stamp(position) ? header : EMPTY;
  }

  /** Fills the view from a frame that has a kind, and returns the bytes that the frame takes. */
  int read(long header, Frame frame) {
    long at = base + (position & mask);
    int form = Ring.form(header);
    frame.kind = Ring.kind(header);
    if (position >= fetchedUntil) {
      fetchAhead();
    }
    frame.length = Ring.length(header);
    frame.a = Wire.get(memory, at + Ring.A);
    frame.b = Wire.get(memory, at + Ring.B);
    frame.isWord = form == Ring.WORD;
    if (form == Ring.WORD) {
      frame.c = 0;
      frame.d = 0;
      frame.word = Wire.get(memory, at + Ring.SHORT_PAYLOAD);
      return Ring.SLOT;
    }
    frame.c = form == Ring.SHORT ? 0 : Wire.get(memory, at + Ring.C);
    frame.d = form == Ring.SHORT ? 0 : Wire.get(memory, at + Ring.D);
    frame.offset =
        form == Ring.CHUNK
            ? Wire.get(memory, at + Ring.CHUNK_OFFSET)
            : at - origin + Ring.payloadOffset(form);
    return Ring.frameBytes(form, frame.length);
  }

  /** Reads only the word, and only if the frame is the one described. */
  boolean readIf(long header, int kind, long a, long b, int length, Frame frame) {
    long at = base + (position & mask);
    if ((header & Ring.DESCRIPTION) != Ring.describe(Ring.WORD, kind, length, 0)
        || Wire.get(memory, at + Ring.A) != a
        || Wire.get(memory, at + Ring.B) != b) {
      return false;
    }
    if (position >= fetchedUntil) {
      fetchAhead();
    }
    frame.word = Wire.get(memory, at + Ring.SHORT_PAYLOAD);
    return true;
  }

  /** Lets the misses on the next few lines overlap. */
  private void fetchAhead() {
    fetchedUntil = position + Ring.LOOK_AHEAD;
    long sum = 0;
    for (long at = position + Ring.LINE; at <= fetchedUntil; at += Ring.LINE) {
      sum += Wire.get(memory, base + (at & mask));
    }
    fetched = sum;
  }

  /** Passes a WRAP or a JUMP. */
  void follow(long header) {
    if (Ring.form(header) == Ring.WRAP) {
      advance(mask + 1 - (int) (position & mask));
    } else {
      long large = Wire.get(memory, base + (position & mask) + Ring.A);
      base = origin + Objects.checkFromIndexSize(large, Ring.LARGE_BYTES, memory.byteSize());
      mask = Ring.LARGE_BYTES - 1;
      advance(Ring.SLOT);
    }
  }

  /** Gives a frame's slots, and its chunk if it has one, back to the writer. */
  void advance(int bytes) {
    position += bytes;
    Wire.setRelease(memory, consumed, position);
  }
}
