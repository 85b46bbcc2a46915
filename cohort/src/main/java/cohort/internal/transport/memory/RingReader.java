package cohort.internal.transport.memory;

import cohort.internal.os.Words;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;

/** The reading end of a {@link Ring}. */
final class RingReader {
  /** What {@link #header} returns when no frame is ready. */
  static final long EMPTY = 0;

  private final MemorySegment memory;
  private final long channel;
  private long base;
  private int mask = Ring.SMALL_BYTES - 1;
  private long position;

  RingReader(MemorySegment memory, long channel) {
    this.memory = memory;
    this.channel = channel;
    base = channel + Channel.RING;
  }

  long position() {
    return position;
  }

  /** The next frame's header. Pairs with the store in {@link RingWriter#publish}. */
  long header() {
    long header = Words.getAcquire(memory, base + (position & mask));
    return (int) header == Ring.stamp(position) ? header : EMPTY;
  }

  /** Fills the view from a frame that has a kind, and returns the bytes that the frame takes. */
  int read(long header, Frame frame) {
    long at = base + (position & mask);
    int form = Ring.form(header);
    frame.kind = Ring.kind(header);
    frame.length = Ring.length(header);
    frame.a = Words.get(memory, at + Ring.A);
    frame.b = Words.get(memory, at + Ring.B);
    frame.isWord = form == Ring.WORD;
    frame.c = form >= Ring.LONG ? Words.get(memory, at + Ring.C) : 0;
    frame.d = form >= Ring.LONG ? Words.get(memory, at + Ring.D) : 0;
    if (form == Ring.WORD) {
      frame.word = Words.get(memory, at + Ring.SHORT_PAYLOAD);
      return Ring.SLOT;
    }
    frame.offset =
        form == Ring.CHUNK
            ? Words.get(memory, at + Ring.CHUNK_OFFSET)
            : at + Ring.payloadOffset(form);
    return Ring.frameBytes(form, frame.length);
  }

  /** Passes a WRAP or a JUMP. */
  void follow(long header) {
    if (Ring.form(header) == Ring.WRAP) {
      advance(mask + 1 - (int) (position & mask));
    } else {
      base = Words.get(memory, base + (position & mask) + Ring.A);
      mask = Ring.LARGE_BYTES - 1;
      advance(Ring.SLOT);
    }
  }

  /** Gives a frame's slots, and its chunk if it has one, back to the writer. */
  void advance(int bytes) {
    position += bytes;
    Words.setRelease(memory, channel + Channel.CONSUMED, position);
  }
}
