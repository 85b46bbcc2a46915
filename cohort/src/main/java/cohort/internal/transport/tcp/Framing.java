package cohort.internal.transport.tcp;

import cohort.internal.os.NativeWords;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import java.lang.foreign.MemorySegment;
import java.net.ProtocolException;

/**
 * A frame on a connection: little-endian words, then the payload, with no padding.
 *
 * <pre>
 * 0       8       16   24   32   40   48
 * shape   route   a    b    c    d    payload
 *
 * shape   bits 0-31 length | 32-39 kind | 40 set if the payload is a word, which then stands for c
 * route   bits 0-31 the receiving endpoint's index | 32-63 the sending endpoint's
 * </pre>
 */
final class Framing {
  static final int HEADER = 48;
  static final int MOST_PAYLOAD = 1 << 20;

  private static final int ROUTE = 8;
  private static final int A = 16;
  private static final int B = 24;
  private static final int C = 32;
  private static final int D = 40;
  private static final long WORD = 1L << 40;
  private static final long LENGTH = 0xFFFF_FFFFL;

  private Framing() {}

  static long shape(int kind, int length) {
    return (long) kind << 32 | length;
  }

  static long wordShape(int kind, int length) {
    return shape(kind, length) | WORD;
  }

  static long route(int sender, int receiver) {
    return (long) sender << 32 | receiver;
  }

  static int sender(long route) {
    return (int) (route >>> 32);
  }

  static int receiver(long route) {
    return (int) route;
  }

  static void write(
      MemorySegment memory, int at, long shape, long route, long a, long b, long c, long d) {
    NativeWords.set(memory, at, shape);
    NativeWords.set(memory, at + ROUTE, route);
    NativeWords.set(memory, at + A, a);
    NativeWords.set(memory, at + B, b);
    NativeWords.set(memory, at + C, c);
    NativeWords.set(memory, at + D, d);
  }

  /** The bytes that follow a header that has just arrived. */
  static int checkedPayload(MemorySegment memory, int at) throws ProtocolException {
    long shape = NativeWords.get(memory, at);
    long route = routeAt(memory, at);
    boolean word = (shape & WORD) != 0;
    long length = shape & LENGTH;
    if (length > (word ? Long.BYTES : MOST_PAYLOAD)
        || (shape >>> 41) != 0
        || (sender(route) | receiver(route)) < 0) {
      throw new ProtocolException("a garbled frame arrived, of length " + length);
    }
    return word ? 0 : (int) length;
  }

  static long routeAt(MemorySegment memory, int at) {
    return NativeWords.get(memory, at + ROUTE);
  }

  /** Makes a header describe only the first bytes of its payload. */
  static void shorten(MemorySegment memory, int at, int length) {
    NativeWords.set(memory, at, (NativeWords.get(memory, at) & ~LENGTH) | length);
  }

  /** Makes a header describe only the last bytes of its payload. */
  static void continueWith(MemorySegment memory, int at, int length) {
    NativeWords.set(
        memory, at, (NativeWords.get(memory, at) & ~LENGTH) | shape(Link.CONTINUED, length));
  }

  /** Fills the view, and returns the bytes that the frame takes. */
  static int read(MemorySegment memory, int at, Frame frame) {
    long shape = NativeWords.get(memory, at);
    long third = NativeWords.get(memory, at + C);
    frame.kind = (int) (shape >>> 32) & 0xFF;
    frame.length = (int) shape;
    frame.isWord = (shape & WORD) != 0;
    frame.a = NativeWords.get(memory, at + A);
    frame.b = NativeWords.get(memory, at + B);
    frame.c = frame.isWord ? 0 : third;
    frame.d = NativeWords.get(memory, at + D);
    frame.word = third;
    frame.offset = (long) at + HEADER;
    return frame.isWord ? HEADER : HEADER + frame.length;
  }
}
