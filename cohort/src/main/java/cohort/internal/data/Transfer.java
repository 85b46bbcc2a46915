package cohort.internal.data;

/**
 * One pack or unpack in progress: a {@link Shape} names runs of the typed memory in packed order,
 * and this moves each to or from the next packed bytes. Owned by one {@link Span}.
 */
final class Transfer {
  /** Blocks in one kernel call. Short calls get the kernel compiled whole, not mid-loop. */
  private static final int BATCH = 4096;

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
  }

  /** Moves the place in the packed bytes. */
  void skip(long bytes) {
    packedAt += bytes;
  }

  void run(long at, long length) {
    runMover.copy(from, packing ? at : packedAt, to, packing ? packedAt : at, length);
    packedAt += length;
  }

  /** Moves evenly spaced blocks, {@code packedStride} apart when packed, and skips nothing. */
  void strided(long at, long stride, long count, long block, long packedStride) {
    long fromAt = packing ? at : packedAt;
    long toAt = packing ? packedAt : at;
    long fromStride = packing ? stride : packedStride;
    long toStride = packing ? packedStride : stride;
    if (count < MANY) {
      Mover.ofFew(fromKind, toKind, block)
          .copyBlocks(
              from, fromAt, fromStride, to, toAt, toStride, NO_OFFSETS, 0, (int) count, block);
      return;
    }
    Mover mover = Mover.viewed(fromKind, toKind, block, fromStride, toStride);
    Object source = views.of(from, fromKind);
    Object target = views.of(to, toKind);
    for (long done = 0; done < count; done += BATCH) {
      int batch = (int) Math.min(BATCH, count - done);
      mover.copyBlocks(
          source,
          fromAt + done * fromStride,
          fromStride,
          target,
          toAt + done * toStride,
          toStride,
          NO_OFFSETS,
          0,
          batch,
          block);
    }
  }

  /** Moves the blocks of one length at {@code at + offsets[i]}, from first up to end. */
  void indexed(long at, long[] offsets, int first, int end, long block) {
    Mover mover = Mover.viewed(fromKind, toKind, packing ? Mover.GATHER : Mover.SCATTER, block);
    Object source = views.of(from, fromKind);
    Object target = views.of(to, toKind);
    while (first < end) {
      int batch = Math.min(BATCH, end - first);
      long fromAt = packing ? at : packedAt;
      long toAt = packing ? packedAt : at;
      mover.copyBlocks(source, fromAt, block, target, toAt, block, offsets, first, batch, block);
      packedAt += batch * block;
      first += batch;
    }
  }
}
