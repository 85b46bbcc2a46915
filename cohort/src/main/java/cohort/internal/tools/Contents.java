package cohort.internal.tools;

import cohort.Buf;
import cohort.internal.data.Plan;
import cohort.internal.data.Primitive;
import cohort.internal.data.Span;
import java.util.StringJoiner;
import java.util.zip.CRC32;

/** What the checks compare of a buffer. */
final class Contents {
  /** The types of data that may stand for any. */
  static final String ANY = "";

  static final String NONE = "no data";

  private static final int MOST_RUNS = 8;
  private static final int CHUNK_BYTES = 64 << 10;

  private Contents() {}

  /** The primitives in the first bytes of a row of the buffer's elements, as in "2 INT, 1 LONG". */
  static String types(Buf buf, long bytes) {
    Plan plan = Plan.of(buf);
    StringJoiner runs = new StringJoiner(", ").setEmptyValue(NONE);
    long position = 0;
    for (int count = 0; position < bytes && count < MOST_RUNS; count++) {
      Primitive primitive = plan.alikeAt(position, bytes - position).primitive();
      if (primitive == Primitive.PACKED) {
        return ANY;
      }
      long start = position;
      while (position < bytes) {
        Plan.Alike next = plan.alikeAt(position, bytes - position);
        if (next.primitive() != primitive) {
          break;
        }
        position += next.bytes();
      }
      runs.add(Math.ceilDiv(position - start, primitive.size) + " " + primitive);
    }
    return position < bytes ? runs + " and " + (bytes - position) + " more bytes" : runs.toString();
  }

  static boolean agree(String some, String others) {
    return some.equals(ANY) || others.equals(ANY) || some.equals(others);
  }

  static boolean isReadable(Buf buf) {
    Span span = Span.of(buf);
    return span.isAlive() && span.isAccessible();
  }

  /** Of the first bytes of the data; 0 if this thread cannot read them. */
  static long checksum(Buf buf, long bytes) {
    CRC32 sum = new CRC32();
    byte[] chunk = new byte[(int) Math.min(bytes, CHUNK_BYTES)];
    for (long position = 0; position < bytes && isReadable(buf); position += chunk.length) {
      int length = (int) Math.min(chunk.length, bytes - position);
      Span.copy(Span.of(buf), position, Span.of(Buf.of(chunk)), 0, length);
      sum.update(chunk, 0, length);
    }
    return sum.getValue();
  }
}
