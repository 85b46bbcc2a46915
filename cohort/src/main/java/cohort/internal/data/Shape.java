package cohort.internal.data;

/**
 * Where the bytes of a datatype lie, whatever they mean: a tree no larger than the type's
 * description. Offsets are measured from the shape's first packed byte. Each node finds a packed
 * position by division or bisection, so nothing is ever walked from its start.
 */
abstract sealed class Shape permits Shape.Run, Shape.Strided, Blocks {
  final long size;
  final int depth;

  Shape(long size, int depth) {
    this.size = size;
    this.depth = depth;
  }

  /** Moves a range of the packed bytes of this shape, which lies at {@code at}. */
  abstract void move(Transfer transfer, long at, long position, long length);

  /** Tells the cursor of the run that holds a packed position. */
  abstract void locate(Runs cursor, long at, long position);

  /** The runs in this shape; some that touch may count as two. */
  abstract long runs();

  /** The offset just past the last byte if every byte lies after the one before it, else -1. */
  abstract long ascendsTo();

  /** Moves whole copies of this shape. */
  void moveCopies(Transfer transfer, long at, long stride, long count) {
    for (long i = 0; i < count; i++) {
      move(transfer, at + i * stride, 0, size);
    }
  }

  /** Moves a range of the packed bytes of a row of copies of this shape. */
  final void moveRow(Transfer transfer, long at, long stride, long position, long length) {
    long index = position / size;
    long within = position - index * size;
    if (within != 0) {
      long head = Math.min(length, size - within);
      move(transfer, at + index * stride, within, head);
      length -= head;
      index++;
    }
    long whole = length / size;
    if (whole != 0) {
      moveCopies(transfer, at + index * stride, stride, whole);
    }
    long tail = length - whole * size;
    if (tail != 0) {
      move(transfer, at + (index + whole) * stride, 0, tail);
    }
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
      super(size, 0);
    }

    @Override
    void move(Transfer transfer, long at, long position, long length) {
      transfer.run(at + position, length);
    }

    @Override
    void moveCopies(Transfer transfer, long at, long stride, long count) {
      transfer.strided(at, stride, count, size, size);
      transfer.skip(count * size);
    }

    @Override
    void locate(Runs cursor, long at, long position) {
      cursor.found(at + position, size - position);
    }

    @Override
    long runs() {
      return 1;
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
      super(count * item.size, item.depth + 1);
      this.count = count;
      this.stride = stride;
      this.item = item;
    }

    @Override
    void move(Transfer transfer, long at, long position, long length) {
      if (length == size) {
        item.moveCopies(transfer, at, stride, count);
      } else {
        item.moveRow(transfer, at, stride, position, length);
      }
    }

    @Override
    void locate(Runs cursor, long at, long position) {
      item.locateInRow(cursor, at, stride, count, position);
    }

    @Override
    long runs() {
      return count * item.runs();
    }

    @Override
    long ascendsTo() {
      long end = item.ascendsTo();
      return end < 0 || stride < end ? -1 : (count - 1) * stride + end;
    }
  }
}
