package cohort.internal.transport.memory;

/**
 * The layout of a ring that one endpoint writes and one reads. Frames start on 32-byte slots. The
 * writer fills a frame and then release-stores its header, and the reader acquire-loads that
 * header, so a short frame costs one cache line transfer. Nothing is erased: a header counts only
 * if its stamp names the reader's position.
 *
 * <pre>
 * header   bits 0-31 stamp | 32-47 payload length | 48-54 kind | 56-58 form | 62-63 line receipt
 *
 * form     0        8    16   24        32   40               64
 * WORD     header   a    b    payload
 * SHORT    header   a    b    payload ...
 * LONG     header   a    b    c         d    -                payload ...
 * CHUNK    header   a    b    c         d    chunk's offset
 * WRAP     header   the rest of this lap is empty
 * JUMP     header   offset of the large ring in which the frames go on
 * </pre>
 */
final class Ring {
  static final int SLOT_SHIFT = 5;
  static final int SLOT = 1 << SLOT_SHIFT;
  static final int SMALL_BYTES = 512;
  static final int LARGE_BYTES = 64 << 10;

  static final int LINE = 64;

  /** How far ahead each end fetches lines, several at once, when frames follow closely. */
  static final int LOOK_AHEAD = 8 * LINE;

  static final int WORD = 0;
  static final int SHORT = 1;
  static final int LONG = 2;
  static final int CHUNK = 3;
  static final int WRAP = 4;
  static final int JUMP = 5;

  /** A header's length, kind and form. */
  static final long DESCRIPTION = 0x3FFF_FFFFL << 32;

  static final int A = 8;
  static final int B = 16;
  static final int SHORT_PAYLOAD = 24;
  static final int C = 24;
  static final int D = 32;
  static final int CHUNK_OFFSET = 40;
  static final int LONG_PAYLOAD = 64;

  private Ring() {}

  /** Never 0, which is what fresh memory holds. */
  static int stamp(long position) {
    return (int) (position >>> 4) | 1;
  }

  /** A header without its stamp. */
  static long describe(int form, int kind, int length, int receipt) {
    return (long) length << 32 | (long) kind << 48 | (long) form << 56 | (long) receipt << 62;
  }

  static int length(long header) {
    return (int) (header >>> 32) & 0xFFFF;
  }

  static int kind(long header) {
    return (int) (header >>> 48) & 0x7F;
  }

  static int form(long header) {
    return (int) (header >>> 56) & 7;
  }

  static int receipt(long header) {
    return (int) (header >>> 62);
  }

  /** The bytes that a SHORT, LONG or CHUNK frame takes. */
  static int frameBytes(int form, int length) {
    int used = form == CHUNK ? LONG_PAYLOAD : payloadOffset(form) + length;
    return (used + SLOT - 1) & -SLOT;
  }

  static int payloadOffset(int form) {
    return form == SHORT ? SHORT_PAYLOAD : LONG_PAYLOAD;
  }
}
