package cohort.internal.io;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * An aggregator's image of one round's range. A bit for each byte tells what was delivered, and no
 * other byte is ever written to the file.
 */
final class RoundBuffer implements Pieces {
  private final Staging room = new Staging();
  private final BitSet delivered = new BitSet();
  private MemorySegment image = MemorySegment.NULL;
  private long base;
  private long bytes;
  private long count;

  /** Starts a round with nothing in it. */
  void open(long start, long end) {
    delivered.clear();
    base = start;
    image = room.of(end - start);
  }

  /** Reads the round's range, which then ends where the file does. */
  void readFrom(Storage storage) {
    image = image.asSlice(0, storage.read(image, base));
  }

  /** Fills a parcel's data, up to the end of the file, and returns that length. */
  int serve(Parcel parcel) {
    MemorySegment data = parcel.data();
    int[] filled = {0};
    parcel.forEach(
        (offset, length, at) -> {
          int present = (int) Math.min(length, image.byteSize() - offset);
          if (present > 0) {
            MemorySegment.copy(image, offset, data, at, present);
            filled[0] = at + present;
          }
        });
    return filled[0];
  }

  void accept(Parcel parcel) {
    MemorySegment data = parcel.data();
    parcel.forEach(
        (offset, length, at) -> {
          MemorySegment.copy(data, at, image, offset, length);
          delivered.set(offset, offset + length);
        });
  }

  /** Counts what was delivered. From here on the buffer serves as {@link Pieces}. */
  void seal() {
    bytes = 0;
    count = 0;
    forEachRun(
        0,
        delivered.length(),
        (_, length, _) -> {
          bytes += length;
          count++;
        });
  }

  private void forEachRun(int from, int to, Parcel.Visitor visitor) {
    for (int at = delivered.nextSetBit(from); at >= 0 && at < to; ) {
      int end = Math.min(to, delivered.nextClearBit(at));
      visitor.visit(at, end - at, at);
      at = delivered.nextSetBit(end);
    }
  }

  @Override
  public long start() {
    return firstFrom(base);
  }

  @Override
  public long end() {
    return base + delivered.length();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public boolean ascend() {
    return true;
  }

  @Override
  public long firstFrom(long offset) {
    int found = delivered.nextSetBit((int) (offset - base));
    return found < 0 ? end() : base + found;
  }

  @Override
  public long endBefore(long offset) {
    return base + delivered.previousSetBit((int) (offset - base) - 1) + 1;
  }

  @Override
  public void store(MemorySegment target, long targetBase, long from, long to) {
    forEachRun(
        (int) (from - base),
        (int) (to - base),
        (offset, length, _) ->
            MemorySegment.copy(image, offset, target, base + offset - targetBase, length));
  }

  @Override
  public void writeEach(Storage storage, Staging staging) {
    forEachRun(
        0,
        delivered.length(),
        (offset, length, _) -> storage.write(image.asSlice(offset, length), base + offset));
  }
}
