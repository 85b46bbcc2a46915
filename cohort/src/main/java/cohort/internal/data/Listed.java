package cohort.internal.data;

/** Copies of one shape at arbitrary offsets. */
final class Listed extends Shape {
  private final long[] offsets;
  private final Shape item;

  Listed(long[] offsets, Shape item) {
    super(offsets.length * item.size, offsets.length * item.runs, item.depth + 1);
    this.offsets = offsets;
    this.item = item;
  }

  @Override
  void move(Transfer transfer, long at, long position, long length) {
    item.moveRow(transfer, at, 0, offsets, position, length);
  }

  @Override
  void moveColumns(Transfer transfer, long at) {
    for (long offset : offsets) {
      item.moveColumns(transfer, at + offset);
    }
  }

  @Override
  void locate(Runs cursor, long at, long position) {
    int index = (int) (position / item.size);
    item.locate(cursor, at + offsets[index], position - index * item.size);
  }

  @Override
  long ascendsTo() {
    long length = item.ascendsTo();
    long end = 0;
    for (long offset : offsets) {
      if (length < 0 || offset < end) {
        return -1;
      }
      end = offset + length;
    }
    return end;
  }
}
