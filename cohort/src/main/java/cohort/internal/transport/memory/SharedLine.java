package cohort.internal.transport.memory;

import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;

/**
 * One cache line that carries one-word frames both ways between two endpoints. Whoever has just
 * read the line can answer in it, which saves about a third of what two rings cost.
 *
 * <pre>
 * 0                 16                32                 48
 * lesser's slot 0   lesser's slot 1   greater's slot 0   greater's slot 1
 *
 * slot     header, payload
 * header   bits 0-31 low half of b | 32-47 ring slot | 48-54 kind | 55 low bit of a
 *          | 56-59 length | 60-61 turn | 62-63 receipt
 * </pre>
 *
 * <p>The other bits of {@code a} and {@code b} must repeat those of the last WORD frame in the
 * ring. The ring slot, the writer's position there, puts the frame in order with the ring's. The
 * turn counts frames written, and the receipt counts frames read, both modulo 4. Ring frames carry
 * receipts too. A slot is rewritten only after its receipt, so traffic that goes one way takes the
 * ring. The header's release store publishes the payload and pairs with the load in {@link
 * #header}.
 */
final class SharedLine {
  /** What {@link #header} returns when no frame is ready. */
  static final long EMPTY = 0;

  private static final long SLOT = 16;
  private static final long HIGH_HALF = -1L << 32;
  private static final long DESCRIPTION = 0x0FFF_0000_FFFF_FFFFL;

  private MemorySegment memory = MemorySegment.NULL;
  private boolean placed;
  private long ownSlots;
  private long peerSlots;

  private int written;
  private int confirmed;
  private int consumed;
  private long sentA;
  private long sentB;
  private long seenA;
  private long seenB;

  /** Until this is called, the line takes and gives nothing. */
  void place(MemorySegment memory, long line, boolean lesser) {
    this.memory = memory;
    ownSlots = Wire.place(memory, line + (lesser ? 0 : 2 * SLOT));
    peerSlots = Wire.place(memory, line + (lesser ? 2 * SLOT : 0));
    placed = true;
  }

  boolean write(int kind, long a, long b, long word, int length, long ringPosition) {
    if (((written - confirmed) & 2) != 0
        || (a & ~1L) != sentA
        || (b & HIGH_HALF) != sentB
        || !placed) {
      return false;
    }
    long slot = ownSlots + (written & 1) * SLOT;
    written++;
    Wire.set(memory, slot + 8, word);
    Wire.setRelease(
        memory,
        slot,
        describe(kind, a, b, length)
            | ringSlot(ringPosition) << 32
            | (written & 3L) << 60
            | (long) consumed << 62);
    return true;
  }

  private static long describe(int kind, long a, long b, int length) {
    return (b & ~HIGH_HALF) | (long) kind << 48 | (a & 1) << 55 | (long) length << 56;
  }

  /** The header of the frame that comes next at this ring position. */
  long header(long ringPosition) {
    if (!placed) {
      return EMPTY;
    }
    long header = Wire.getAcquire(memory, nextSlot());
    return (header >>> 60 & 3) == ((consumed + 1) & 3)
            && (header >>> 32 & 0xFFFF) == ringSlot(ringPosition)
        ? header
        : EMPTY;
  }

  /** Reads only the word, and only if the frame is the one described. */
  boolean readIf(long header, int kind, long a, long b, int length, Frame frame) {
    if ((header & DESCRIPTION) != describe(kind, a, b, length)
        || (a & ~1L) != seenA
        || (b & HIGH_HALF) != seenB) {
      return false;
    }
    readWord(header, frame);
    return true;
  }

  void read(long header, Frame frame) {
    readWord(header, frame);
    frame.isWord = true;
    frame.kind = (int) (header >>> 48) & 0x7F;
    frame.a = seenA | (header >>> 55 & 1);
    frame.b = seenB | (header & ~HIGH_HALF);
    frame.c = 0;
    frame.d = 0;
    frame.length = (int) (header >>> 56) & 0xF;
  }

  private void readWord(long header, Frame frame) {
    frame.word = Wire.get(memory, nextSlot() + 8);
    confirmed = (int) (header >>> 62);
  }

  private long nextSlot() {
    return peerSlots + (consumed & 1) * SLOT;
  }

  void consume() {
    consumed = (consumed + 1) & 3;
  }

  /** What a ring frame carries to free the peer's slots. */
  int receipt() {
    return consumed;
  }

  void wroteWordToRing(long a, long b) {
    sentA = a & ~1L;
    sentB = b & HIGH_HALF;
  }

  void readFromRing(int receipt, boolean isWord, long a, long b) {
    confirmed = receipt;
    if (isWord) {
      seenA = a & ~1L;
      seenB = b & HIGH_HALF;
    }
  }

  private static long ringSlot(long ringPosition) {
    return ringPosition >>> Ring.SLOT_SHIFT & 0xFFFF;
  }
}
