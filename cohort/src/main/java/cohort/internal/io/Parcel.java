package cohort.internal.io;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import cohort.Buf;
import cohort.internal.data.Runs;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * One message from a rank to an aggregator: some of its pieces in a round, as rows of evenly spaced
 * ones, and their data if they are to be written. Offsets count from the round's start.
 *
 * <pre>
 * | bytes | rows | offset | length | stride | count | ... more rows ... | data |   ints, then bytes
 * </pre>
 */
final class Parcel {
  private static final int MAX_ROWS = 4096;
  private static final int MAX_DATA = 256 << 10;
  private static final int HEAD = 8;
  private static final int ROW = 16;

  /** Sees a piece, and where in the parcel's data its bytes are. */
  interface Visitor {
    void visit(int offset, int length, int at);
  }

  private final MemorySegment memory =
      Arena.ofAuto().allocate(HEAD + MAX_ROWS * ROW + MAX_DATA, 64);

  /** Describes as much between two positions as fits. */
  void describe(Access access, long from, long to, long roundStart) {
    Runs runs = access.runs(from, Math.min(to, from + MAX_DATA));
    long shift = access.origin() - roundStart;
    int rows = 0;
    int bytes = 0;
    boolean more = runs.next();
    while (more && rows < MAX_ROWS) {
      long offset = runs.offset();
      long length = runs.length();
      more = runs.next();
      long stride = more ? runs.offset() - offset : 0;
      int count = 1;
      while (more && runs.length() == length && runs.offset() == offset + count * stride) {
        count++;
        more = runs.next();
      }
      long row = HEAD + (long) ROW * rows++;
      memory.set(JAVA_INT, row, (int) (offset + shift));
      memory.set(JAVA_INT, row + 4, (int) length);
      memory.set(JAVA_INT, row + 8, (int) stride);
      memory.set(JAVA_INT, row + 12, count);
      bytes += count * (int) length;
    }
    memory.set(JAVA_INT, 0, bytes);
    memory.set(JAVA_INT, 4, rows);
  }

  /** Keeps the length, which the aggregator counts on, but names no piece: the data is bad. */
  void makeVoid() {
    memory.set(JAVA_INT, 4, 0);
  }

  int bytes() {
    return memory.get(JAVA_INT, 0);
  }

  MemorySegment data() {
    return memory.asSlice(dataStart(), bytes());
  }

  Buf message(boolean withData) {
    return Buf.of(memory, 0, dataStart() + (withData ? bytes() : 0));
  }

  /** Room for any parcel. */
  Buf room() {
    return Buf.of(memory);
  }

  void forEach(Visitor visitor) {
    int at = 0;
    for (long row = HEAD, end = dataStart(); row < end; row += ROW) {
      int offset = memory.get(JAVA_INT, row);
      int length = memory.get(JAVA_INT, row + 4);
      int stride = memory.get(JAVA_INT, row + 8);
      for (int i = memory.get(JAVA_INT, row + 12); i > 0; i--) {
        visitor.visit(offset, length, at);
        offset += stride;
        at += length;
      }
    }
  }

  private long dataStart() {
    return HEAD + (long) ROW * memory.get(JAVA_INT, 4);
  }
}
