package cohort.internal.io;

import cohort.internal.data.Memory;
import cohort.internal.data.Runs;
import cohort.internal.data.Span;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A range of a view's positions, and the memory for it. It finds a piece by arithmetic on the file
 * type, so it takes no more room for a million pieces than for one.
 */
final class Access implements Pieces {
  /** The position of the first byte, and that past the last. */
  final long first;

  final long last;

  private final View view;
  private final Span data;
  private final boolean ascend;
  private final long start;
  private final long end;
  private final Runs runs = new Runs();
  private final Span tiles = new Span();

  /** Throws {@link ArithmeticException} if an offset would overflow. */
  Access(View view, long position, long length, Span data) {
    this.view = view;
    this.data = data;
    first = position;
    last = view.isEmpty() ? position : Math.addExact(position, length);
    if (first == last) {
      ascend = true;
      start = 0;
      end = 0;
      return;
    }
    long bound = view.tileEnd(last - 1);
    ascend = view.ascends(first, last);
    start = ascend ? offsetOf(first) : view.tileStart(first);
    end = ascend ? offsetOf(last - 1) + 1 : bound;
  }

  static Access none(View view) {
    return new Access(view, 0, 0, new Span());
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long end() {
    return end;
  }

  @Override
  public long bytes() {
    return last - first;
  }

  @Override
  public long count() {
    return ascend && end - start == bytes()
        ? 1
        : (long)
            Math.ceil((double) bytes() / (double) view.tile.size() * (double) view.runsPerTile);
  }

  @Override
  public boolean ascend() {
    return ascend;
  }

  long offsetOf(long position) {
    return view.displacement + runs.offsetOf(view.tile, position);
  }

  /** The first position whose byte lies at or after an offset, or {@link #last}. */
  long positionFrom(long offset) {
    if (offset <= start || offset >= end) {
      return offset <= start ? first : last;
    }
    return runs.positionOf(view.tile, offset - view.displacement, first, last);
  }

  @Override
  public long firstFrom(long offset) {
    return offset >= end ? end : offsetOf(positionFrom(offset));
  }

  @Override
  public long endBefore(long offset) {
    return offsetOf(positionFrom(offset) - 1) + 1;
  }

  /** A cursor over the pieces between two positions, whose offsets lack the {@link #origin}. */
  Runs runs(long from, long to) {
    runs.reset(view.tile, from, to - from);
    return runs;
  }

  long origin() {
    return view.displacement;
  }

  /** Copies data from a position on to all of a native segment. */
  void pack(long position, MemorySegment target) {
    data.pack(position - first, target, 0, target.byteSize());
  }

  /** The reverse of {@link #pack}. */
  void unpack(long position, MemorySegment source) {
    data.unpack(position - first, source, 0, source.byteSize());
  }

  @Override
  public void store(MemorySegment image, long base, long from, long to) {
    long position = positionFrom(from);
    Span.copy(data, position - first, tiled(image, base), position, positionFrom(to) - position);
  }

  /** The reverse of {@link #store}. */
  void load(MemorySegment image, long base, long from, long to) {
    long position = positionFrom(from);
    Span.copy(tiled(image, base), position, data, position - first, positionFrom(to) - position);
  }

  private Span tiled(MemorySegment image, long base) {
    // Any count above 1 stands for the endless row.
    tiles.set(Memory.NATIVE, image, view.displacement - base, 2, view.tile);
    return tiles;
  }

  @Override
  public void writeEach(Storage storage, Staging staging) {
    var _ = each(storage, staging, true);
  }

  /** Moves each piece with calls of its own, up to the end of the file. Returns the bytes moved. */
  long each(Storage storage, Staging staging, boolean writing) {
    long most = storage.isLocal() && !writing ? Staging.CACHED : Staging.BATCH;
    for (Runs piece = runs(first, last); piece.next(); ) {
      for (long done = 0; done < piece.length(); ) {
        long position = piece.position() + done;
        long offset = view.displacement + piece.offset() + done;
        long rest = piece.length() - done;
        MemorySegment inPlace = inNativeMemory(position, rest);
        MemorySegment memory = inPlace != null ? inPlace : staging.of(Math.min(most, rest));
        if (writing) {
          if (inPlace == null) {
            pack(position, memory);
          }
          storage.write(memory, offset);
        } else {
          long got = storage.read(memory, offset);
          if (inPlace == null) {
            unpack(position, memory.asSlice(0, got));
          }
          if (got < memory.byteSize()) {
            return position + got - first;
          }
        }
        done += memory.byteSize();
      }
    }
    return bytes();
  }

  private @Nullable MemorySegment inNativeMemory(long position, long length) {
    return data.addressSpace() == Memory.NATIVE ? data.contiguous(position - first, length) : null;
  }
}
