package cohort.internal.rma;

import cohort.internal.data.Plan;
import cohort.internal.data.Runs;
import cohort.internal.data.Span;
import cohort.internal.rma.Exposure.Area;
import java.util.Arrays;
import java.util.Objects;

/**
 * The runs of a target's memory that one batch of an operation touches, and a cursor over them.
 * They are held as rows of four words: address, length, count and stride. This is how a target's
 * datatype travels, so an agent needs to know no types. For one thread.
 */
final class Pieces {
  /** The most packed bytes in a batch. */
  static final int BATCH_BYTES = 16 << 10;

  private static final int ROW = 4;

  /** The current run. */
  long address;

  long length;

  private final Runs runs = new Runs();
  private final Span view = new Span();
  private long[] rows = new long[ROW];
  private int end;
  private int row;
  private long index;

  /** Takes the runs of a range of the packed stream of a type whose origin is at an address. */
  void cut(Plan plan, long origin, long position, long bytes) {
    end = 0;
    runs.reset(plan, position, bytes);
    while (runs.next()) {
      add(origin + runs.offset(), runs.length());
    }
  }

  private void add(long at, long bytes) {
    int last = end - ROW;
    if (last >= 0 && rows[last + 1] == bytes) {
      if (rows[last + 2] == 1) {
        rows[last + 3] = at - rows[last];
      }
      if (at == rows[last] + rows[last + 2] * rows[last + 3]) {
        rows[last + 2]++;
        return;
      }
    }
    if (end == rows.length) {
      rows = Arrays.copyOf(rows, 2 * end);
    }
    rows[end++] = at;
    rows[end++] = bytes;
    rows[end++] = 1;
    rows[end++] = 0;
  }

  int words() {
    return end;
  }

  void write(long[] to, int at) {
    System.arraycopy(rows, 0, to, at, end);
  }

  void read(long[] from, int at, int words) {
    rows = rows.length < words ? new long[words] : rows;
    System.arraycopy(from, at, rows, 0, words);
    end = words;
  }

  void rewind() {
    row = 0;
    index = 0;
  }

  boolean next() {
    if (row == end) {
      return false;
    }
    address = rows[row] + index * rows[row + 3];
    length = rows[row + 1];
    if (++index == rows[row + 2]) {
      row += ROW;
      index = 0;
    }
    return true;
  }

  boolean areWithin(Exposure memory) {
    for (rewind(); next(); ) {
      Area area = memory.find(address, length);
      if (area == null || !area.isAlive()) {
        return false;
      }
    }
    return true;
  }

  /** The area of the current run, which is known to exist. */
  Area area(Exposure memory) {
    return Objects.requireNonNull(memory.find(address, length));
  }

  /** Copies all runs to a packed stream, or from it. */
  void copy(Exposure memory, Span packed, boolean toPacked) {
    long position = 0;
    for (rewind(); next(); position += length) {
      area(memory).view(address, length, view);
      if (toPacked) {
        Span.copy(view, 0, packed, position, length);
      } else {
        Span.copy(packed, position, view, 0, length);
      }
    }
    view.clear();
  }
}
