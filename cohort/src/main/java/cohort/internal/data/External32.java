package cohort.internal.data;

/**
 * The standard's portable representation. Java's primitives have the sizes that it prescribes, so
 * it is the packed stream with each number's bytes in big-endian order.
 */
public final class External32 {
  private External32() {}

  /**
   * Converts packed bytes to or from external32, in place. They are the part of the stream of
   * {@code plan} that starts at {@code position}, and neither end may split a primitive.
   */
  public static void convert(Plan plan, long position, byte[] packed, int offset, int length) {
    swap(plan.map.signature, position, packed, offset, length);
  }

  /**
   * The longest part of the stream from {@code position}, within a limit, that splits no primitive.
   */
  public static int wholePrimitives(Plan plan, long position, int limit) {
    int length = limit;
    while (length > 0 && plan.elementsIn(position + length) < 0) {
      length--;
    }
    return length;
  }

  /** Writes all of {@code typed} in external32 to the stream of {@code packed}, from a position. */
  public static void pack(Span typed, Span packed, long position) {
    copy(typed.plan(), typed, 0, packed, position, typed.bytes());
  }

  /** The reverse of {@link #pack}. */
  public static void unpack(Span packed, long position, Span typed) {
    copy(typed.plan(), packed, position, typed, 0, typed.bytes());
  }

  private static void copy(Plan plan, Span from, long fromAt, Span to, long toAt, long length) {
    byte[] tile = (byte[]) to.workspace().tile(Memory.BYTES, 0);
    long done = 0;
    while (done < length) {
      int piece = wholePrimitives(plan, done, (int) Math.min(tile.length, length - done));
      from.pack(fromAt + done, Memory.BYTES, tile, 0, piece);
      convert(plan, done, tile, 0, piece);
      to.unpack(toAt + done, Memory.BYTES, tile, 0, piece);
      done += piece;
    }
  }

  private static void swap(Signature pattern, long position, byte[] packed, int at, int length) {
    if (pattern.primitive != null) {
      reverseEach(packed, at, length, pattern.primitive.carrier.width);
      return;
    }
    long skip = position % pattern.period;
    for (int i = 0; length > 0; i = (i + 1) % pattern.stretches.size()) {
      Signature.Stretch stretch = pattern.stretches.get(i);
      if (skip >= stretch.bytes()) {
        skip -= stretch.bytes();
        continue;
      }
      int piece = (int) Math.min(length, stretch.bytes() - skip);
      swap(stretch.pattern(), skip, packed, at, piece);
      at += piece;
      length -= piece;
      skip = 0;
    }
  }

  private static void reverseEach(byte[] packed, int start, int length, int width) {
    for (int at = start; width > 1 && at < start + length; at += width) {
      long reversed = Long.reverseBytes(Values.get(packed, at, width));
      Values.set(packed, at, width, reversed >>> (Long.SIZE - 8 * width));
    }
  }
}
