package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of a datatype lie, whatever they mean: a tree whose size follows the type's
 * description. Offsets are measured from the shape's first packed byte. Each node finds a packed
 * position by division or bisection, so nothing is ever walked from its start.
 */
abstract sealed class Shape permits Shape.Run, Shape.Strided, Listed, Blocks {
  /** Packed bytes of a row of structs that stay in the first-level cache between its fields. */
  private static final int TILE = 8192;

  /** Fewer runs than this are quicker one by one than through a kernel that loops. */
  static final int FEW = 4;

  final long size;

  /** The runs in this shape; some that touch may count as two. */
  final long runs;

  final int depth;

  Shape(long size, long runs, int depth) {
    this.size = size;
    this.runs = runs;
    this.depth = depth;
  }

  /** Moves a range of the packed bytes of this shape, which lies at {@code at}. */
  abstract void move(Transfer transfer, long at, long position, long length);

  /** Moves each run of this shape as a {@linkplain Transfer#column column}. */
  abstract void moveColumns(Transfer transfer, long at);

  /** Tells the cursor of the run that holds a packed position. */
  abstract void locate(Runs cursor, long at, long position);

  /** The offset just past the last byte if every byte lies after the one before it, else -1. */
  abstract long ascendsTo();

  /**
   * Moves a range of the packed bytes of a row of copies of this shape. They lie at {@code offsets}
   * or, without those, {@code stride} apart.
   */
  final void moveRow(
      Transfer transfer,
      long at,
      long stride,
      long @Nullable [] offsets,
      long position,
      long length) {
    long index = position / size;
    long within = position - index * size;
    if (within != 0) {
      long head = Math.min(length, size - within);
      move(transfer, at + place(stride, offsets, index), within, head);
      length -= head;
      index++;
    }
    long whole = length / size;
    moveCopies(transfer, at, stride, offsets, index, whole);
    long tail = length - whole * size;
    if (tail != 0) {
      move(transfer, at + place(stride, offsets, index + whole), 0, tail);
    }
  }

  /** Many small copies go run by run, so that one kernel call moves a run of them all. */
  private void moveCopies(
      Transfer transfer, long at, long stride, long @Nullable [] offsets, long first, long count) {
    long tile = runs == 1 ? Transfer.BATCH : TILE / size;
    long end = first + count;
    if (Math.min(count, tile) < Math.max(runs, FEW)) {
      for (long i = first; i < end; i++) {
        move(transfer, at + place(stride, offsets, i), 0, size);
      }
      return;
    }
    for (long i = first; i < end; i += tile) {
      int copies = (int) Math.min(tile, end - i);
      if (offsets == null) {
        transfer.evenRows(stride, copies, size);
      } else {
        transfer.listedRows(offsets, (int) i, copies, size);
      }
      moveColumns(transfer, offsets == null ? at + i * stride : at);
      transfer.skip((copies - 1) * size);
    }
  }

  private static long place(long stride, long @Nullable [] offsets, long index) {
    return offsets == null ? index * stride : offsets[(int) index];
  }

  /** Like {@link #locate}, in a row of {@code count} copies of this shape. */
  final void locateInRow(Runs cursor, long at, long stride, long count, long position) {
    long index = position / size;
    locate(cursor, at + index * stride, position - index * size);
    if (this instanceof Run) {
      cursor.followedBy(count - index - 1, size, stride);
    }
  }

  /** A row of one or more copies, in its simplest form. */
  final Shape repeat(long count, long stride) {
    if (count == 1) {
      return this;
    }
    if (this instanceof Run && stride == size) {
      return new Run(count * size);
    }
    if (this instanceof Strided row
        && stride % row.count == 0
        && stride / row.count == row.stride) {
      return new Strided(count * row.count, row.stride, row.item);
    }
    return new Strided(count, stride, this);
  }

  /** Adjacent bytes. */
  static final class Run extends Shape {
    Run(long size) {
      super(size, 1, 0);
    }

    @Override
    void move(Transfer transfer, long at, long position, long length) {
      transfer.run(at + position, length);
    }

    @Override
    void moveColumns(Transfer transfer, long at) {
      transfer.column(at, size);
    }

    @Override
    void locate(Runs cursor, long at, long position) {
      cursor.found(at + position, size - position);
    }

    @Override
    long ascendsTo() {
      return size;
    }
  }

  /** Evenly spaced copies of one shape. */
  static final class Strided extends Shape {
    private final long count;
    private final long stride;
    private final Shape item;

    private Strided(long count, long stride, Shape item) {
      super(count * item.size, count * item.runs, item.depth + 1);
      this.count = count;
      this.stride = stride;
      this.item = item;
    }

    @Override
    void move(Transfer transfer, long at, long position, long length) {
      if (length == size) {
        item.moveCopies(transfer, at, stride, null, 0, count);
      } else {
        item.moveRow(transfer, at, stride, null, position, length);
      }
    }

    @Override
    void moveColumns(Transfer transfer, long at) {
      for (long i = 0; i < count; i++) {
        item.moveColumns(transfer, at + i * stride);
      }
    }

    @Override
    void locate(Runs cursor, long at, long position) {
      item.locateInRow(cursor, at, stride, count, position);
    }

    @Override
    long ascendsTo() {
      long end = item.ascendsTo();
      return end < 0 || stride < end ? -1 : (count - 1) * stride + end;
    }
  }
}
