package cohort.internal.rma;

import cohort.Datatype;
import cohort.internal.data.Plan;
import cohort.internal.data.Runs;
import cohort.internal.data.Span;
import cohort.internal.rma.Exposure.Area;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a target's memory that one batch of an operation touches, and a cursor over them.
 * They are held as rows of four words: address, length, count and stride. This is how a target's
 * datatype travels, so an agent needs to know no types. For one thread.
 */
final class Pieces {
  /** The most packed bytes in a batch. */
  static final int BATCH_BYTES = 16 << 10;

  private static final int ROW = 4;

  /** Fewer evenly spaced runs than this do not repay a datatype. */
  private static final int MANY = 16;

  /** The current stretch: one run, or a whole row that lies in one area. */
  private long address;

  private long length;
  private long count;
  private long stride;

  private final Runs runs = new Runs();
  private final Span view = new Span();
  private final Span gathered = new Span();
  private long[] room = {};
  private Plan spaced = Plan.BYTES;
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

  private void rewind() {
    row = 0;
    index = 0;
  }

  private boolean next(Exposure memory) {
    if (row == end) {
      return false;
    }
    length = rows[row + 1];
    count = rows[row + 2];
    stride = rows[row + 3];
    address = rows[row] + index * stride;
    if (index > 0 || count < MANY || stride <= length || memory.find(address, reach()) == null) {
      count = 1;
    }
    index += count;
    if (index == rows[row + 2]) {
      row += ROW;
      index = 0;
    }
    return true;
  }

  private long reach() {
    return (count - 1) * stride + length;
  }

  boolean areWithin(Exposure memory) {
    for (rewind(); next(memory); ) {
      Area area = memory.find(address, reach());
      if (area == null || !area.isAlive()) {
        return false;
      }
    }
    return true;
  }

  /** Points a span at the first run. Like all that follows, it needs {@link #areWithin}. */
  Span viewFirst(Exposure memory, Span span) {
    rewind();
    var _ = next(memory);
    return viewStretch(memory, span);
  }

  private Span viewStretch(Exposure memory, Span span) {
    Area area = Objects.requireNonNull(memory.find(address, reach()));
    if (count == 1) {
      return area.view(address, length, Plan.BYTES, span);
    }
    if (spaced.size() != length || spaced.extent() != stride) {
      spaced = Plan.of(Datatype.BYTE.contiguous(length).resized(0, stride));
    }
    return area.view(address, count, spaced, span);
  }

  /** Copies all runs to a packed stream, or from it. */
  void copy(Exposure memory, Span packed, boolean toPacked) {
    long position = 0;
    for (rewind(); next(memory); position += count * length) {
      viewStretch(memory, view);
      if (toPacked) {
        Span.copy(view, 0, packed, position, count * length);
      } else {
        Span.copy(packed, position, view, 0, count * length);
      }
    }
    view.clear();
  }

  /** Accumulates into all runs, which hold so many bytes. */
  void update(Update update, Exposure memory, Span origin, @Nullable Span result, int bytes) {
    if (viewFirst(memory, view).bytes() == bytes) {
      update.apply(origin, view, result, 0, bytes);
      view.clear();
      return;
    }
    room = room.length < Orders.words(bytes) ? new long[Orders.words(bytes)] : room;
    copy(memory, Orders.view(gathered, room, 0, bytes), true);
    update.apply(origin, gathered, result, 0, bytes);
    if (!update.onlyReads()) {
      copy(memory, gathered, false);
    }
  }
}
