package cohort.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Unlike shapes at arbitrary offsets: what structs and most indexed types become. */
final class Blocks extends Shape {
  /** Runs of more cells than this, on average, are quicker whole. It also bounds the list. */
  private static final int CELLS_A_RUN = 8;

  private final long[] offsets;

  /** The packed position of each part, and then the size. */
  private final long[] starts;

  /** Null if every part is a plain run. */
  private final Shape @Nullable [] parts;

  /** The length of the cells that short runs are cut into; 0 if the parts move whole. */
  private final int cell;

  /** Made by the first move. It is immutable, so a race is harmless. */
  private @Nullable Listed cells;

  Blocks(long[] offsets, long[] starts, Shape @Nullable [] parts, long runs, int depth) {
    super(starts[offsets.length], runs, depth);
    this.offsets = offsets;
    this.starts = starts;
    this.parts = parts;
    long bits = Mover.SMALL_BLOCK;
    for (long start : starts) {
      bits |= start;
    }
    long widest = Long.lowestOneBit(bits);
    long most = Math.min(CELLS_A_RUN * runs, Integer.MAX_VALUE / 2);
    cell = parts == null && runs >= FEW && size / widest <= most ? (int) widest : 0;
  }

  @Override
  void move(Transfer transfer, long at, long position, long length) {
    if (cell != 0) {
      cells().move(transfer, at, position, length);
      return;
    }
    long end = position + length;
    int i = partAt(position);
    int firstCut = end == size ? offsets.length : partAt(end);
    while (position < end) {
      if (parts == null && position == starts[i] && firstCut - i >= FEW) {
        int count = Math.min(Transfer.BATCH, firstCut - i);
        transfer.runs(at, offsets, starts, i, count);
        i += count;
      } else {
        long piece = Math.min(end, starts[i + 1]) - position;
        if (parts == null) {
          transfer.run(at + offsets[i] + position - starts[i], piece);
        } else {
          parts[i].move(transfer, at + offsets[i], position - starts[i], piece);
        }
        i++;
      }
      position = starts[i];
    }
  }

  /** The same bytes as cells of one length, which a kernel moves without a branch on a length. */
  private Listed cells() {
    Listed known = cells;
    if (known == null) {
      known = new Listed(cellOffsets(), new Run(cell));
      cells = known;
    }
    return known;
  }

  /** Sums the gaps before the runs, since a loop over each run's cells would be mispredicted. */
  private long[] cellOffsets() {
    int shift = Integer.numberOfTrailingZeros(cell);
    long[] list = new long[(int) (size >> shift)];
    for (int i = 1; i < offsets.length; i++) {
      list[(int) (starts[i] >> shift)] = offsets[i] - offsets[i - 1] - (starts[i] - starts[i - 1]);
    }
    long offset = 0;
    for (int i = 1; i < list.length; i++) {
      offset += cell + list[i];
      list[i] = offset;
    }
    return list;
  }

  @Override
  void moveColumns(Transfer transfer, long at) {
    for (int i = 0; i < offsets.length; i++) {
      if (parts == null) {
        transfer.column(at + offsets[i], starts[i + 1] - starts[i]);
      } else {
        parts[i].moveColumns(transfer, at + offsets[i]);
      }
    }
  }

  @Override
  void locate(Runs cursor, long at, long position) {
    int i = partAt(position);
    if (parts == null) {
      cursor.found(at + offsets[i] + position - starts[i], starts[i + 1] - position);
    } else {
      parts[i].locate(cursor, at + offsets[i], position - starts[i]);
    }
  }

  @Override
  long ascendsTo() {
    long end = 0;
    for (int i = 0; i < offsets.length; i++) {
      long length = parts == null ? starts[i + 1] - starts[i] : parts[i].ascendsTo();
      if (length < 0 || offsets[i] < end) {
        return -1;
      }
      end = offsets[i] + length;
    }
    return end;
  }

  private int partAt(long position) {
    if (position == 0) {
      return 0;
    }
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }
}
