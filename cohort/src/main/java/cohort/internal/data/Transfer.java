package cohort.internal.data;

/**
 * One pack or unpack in progress: a {@link Shape} names runs of the typed memory in packed order,
 * and this moves each to or from the next packed bytes. Owned by one {@link Span}.
 */
final class Transfer {
  /** Blocks in one kernel call. Short calls get the kernel compiled whole, not mid-loop. */
  static final int BATCH = 4096;

  /** Fewer blocks than this do not repay the compiling of a kernel for their strides. */
  private static final int MANY = 32;

  private static final long[] NO_OFFSETS = {};

  private final Views views;
  private boolean packing;
  private Mover runMover = Mover.of(Memory.BYTES, Memory.BYTES);
  private Memory fromKind = Memory.BYTES;
  private Memory toKind = Memory.BYTES;
  private Object from = Span.NOTHING;
  private Object to = Span.NOTHING;
  private long packedAt;

  // The rows that a column runs through: at offsets[firstRow] and on or, without those, evenly.
  private long[] offsets = NO_OFFSETS;
  private int firstRow;
  private long stride;
  private int rows;
  private long packedStride;

  Transfer(Views views) {
    this.views = views;
  }

  void start(
      boolean packing, Memory typedKind, Object typed, Memory packedKind, Object packed, long at) {
    this.packing = packing;
    fromKind = packing ? typedKind : packedKind;
    toKind = packing ? packedKind : typedKind;
    from = packing ? typed : packed;
    to = packing ? packed : typed;
    packedAt = at;
    runMover = Mover.of(fromKind, toKind);
  }

  void finish() {
    from = Span.NOTHING;
    to = Span.NOTHING;
    offsets = NO_OFFSETS;
  }

  /** Moves the place in the packed bytes. */
  void skip(long bytes) {
    packedAt += bytes;
  }

  void run(long at, long length) {
    runMover.copy(from, packing ? at : packedAt, to, packing ? packedAt : at, length);
    packedAt += length;
  }

  /** Moves some runs of a list that has their offsets and their packed positions. */
  void runs(long at, long[] runOffsets, long[] starts, int first, int count) {
    long packedOrigin = packedAt - starts[first];
    Mover.viewed(fromKind, toKind, listMode(), 0)
        .copyRuns(
            views.of(from, fromKind),
            packing ? at : packedOrigin,
            views.of(to, toKind),
            packing ? packedOrigin : at,
            runOffsets,
            starts,
            first,
            count);
    packedAt = packedOrigin + starts[first + count];
  }

  /** Has the next columns run through evenly spaced rows, each of {@code size} packed bytes. */
  void evenRows(long stride, int count, long size) {
    listedRows(NO_OFFSETS, 0, count, size);
    this.stride = stride;
  }

  /** The same for rows at {@code offsets[first]} and on. */
  @SuppressWarnings("ReferenceEquality") // It only spares a store of the same array.
  void listedRows(long[] offsets, int first, int count, long size) {
    if (this.offsets != offsets) {
      this.offsets = offsets;
    }
    firstRow = first;
    stride = 0;
    rows = count;
    packedStride = size;
  }

  /** Moves the same block of each row, and goes on to the next packed bytes of the first row. */
  void column(long at, long block) {
    long fromStride = packing ? stride : packedStride;
    long toStride = packing ? packedStride : stride;
    long mode = offsets.length == 0 ? Mover.STRIDED : listMode();
    boolean few = mode == Mover.STRIDED && rows < MANY;
    Mover mover =
        few
            ? Mover.ofFew(fromKind, toKind, block)
            : Mover.viewed(fromKind, toKind, mode, block, fromStride, toStride);
    mover.copyBlocks(
        few ? from : views.of(from, fromKind),
        packing ? at : packedAt,
        fromStride,
        few ? to : views.of(to, toKind),
        packing ? packedAt : at,
        toStride,
        offsets,
        firstRow,
        rows,
        block);
    packedAt += block;
  }

  private long listMode() {
    return packing ? Mover.GATHER : Mover.SCATTER;
  }
}
