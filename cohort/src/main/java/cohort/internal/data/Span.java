package cohort.internal.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A mutable, reusable view of typed memory, for one thread at a time. A position counts bytes of
 * the packed stream; callers keep ranges within {@link #bytes}. Words are little-endian, as are the
 * supported processors. A closed arena surfaces as {@link IllegalStateException}.
 */
@SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
public final class Span {
  static final byte[] NOTHING = {};

  Object base = NOTHING;
  Memory kind = Memory.BYTES;

  /** The offset in the base of the first packed byte. */
  long start;

  private Plan plan = Plan.BYTES;
  private long count;
  private long bytes;
  private boolean dense = true;
  private @Nullable Workspace workspace;

  /** An empty span. */
  public Span() {}

  /** A span of a buffer. */
  public static Span of(Described buffer) {
    Span span = new Span();
    span.set(buffer);
    return span;
  }

  /** Views a buffer. */
  public void set(Described buffer) {
    set(buffer.kind, buffer.base, buffer.offset, buffer.count, buffer.plan);
  }

  /** Views what another span views. */
  public void set(Span other) {
    set(other.kind, other.base, other.origin(), other.count, other.plan);
  }

  /**
   * Views elements of any type, with their origin at a byte offset from another span's. Unchecked.
   */
  public void set(Span whole, long byteOffset, long count, Plan plan) {
    set(whole.kind, whole.base, whole.origin() + byteOffset, count, plan);
  }

  /** Views a buffer that is given {@link Unwrapped}. */
  public void set(Memory kind, Object base, long origin, long count, Plan plan) {
    // A span mostly views the same memory again, and a reference store pays the collector's
    // barrier.
    if (this.base != base) {
      this.base = base;
      this.kind = kind;
    }
    if (this.plan != plan) {
      this.plan = plan;
    }
    this.count = count;
    start = origin + plan.first;
    bytes = count * plan.size;
    dense = plan.dense || count == 0 || (count == 1 && plan.run);
  }

  /** Views some elements of another span, counted in extents of its type. Unchecked. */
  public void setSlice(Span whole, long firstElement, long count) {
    set(whole, firstElement * whole.plan.extent, count, whole.plan);
  }

  /** Views the first bytes of an array. */
  public void setBytes(byte[] array, int length) {
    set(Memory.BYTES, array, 0, length, Plan.BYTES);
  }

  /** Views bytes of a native segment. */
  public void setBytes(MemorySegment nativeSegment, long offset, long length) {
    set(Memory.NATIVE, nativeSegment, offset, length, Plan.BYTES);
  }

  /** Views nothing, and so lets go of the memory. */
  public void clear() {
    base = NOTHING;
    kind = Memory.BYTES;
    start = 0;
    count = 0;
    bytes = 0;
    dense = true;
  }

  /** The length of the packed stream. */
  public long bytes() {
    return bytes;
  }

  /** The number of elements. */
  public long count() {
    return count;
  }

  /** The type of the elements. */
  public Plan plan() {
    return plan;
  }

  /** Whether the packed stream is one run of memory. */
  public boolean isDense() {
    return dense;
  }

  /** Whether the memory cannot be written. */
  public boolean isReadOnly() {
    return isReadOnly(kind, base);
  }

  /** Whether a buffer cannot be written. */
  public static boolean isReadOnly(Described buffer) {
    return isReadOnly(buffer.kind, buffer.base);
  }

  /** The same for a buffer that is given {@link Unwrapped}. */
  public static boolean isReadOnly(Memory kind, Object base) {
    return kind == Memory.NATIVE ? Memory.NATIVE.view(base).isReadOnly() : kind == Memory.OPAQUE;
  }

  /** Whether only one thread may touch the memory. */
  public boolean isConfined() {
    return kind == Memory.NATIVE && !Memory.NATIVE.view(base).isAccessibleBy(Stranger.THREAD);
  }

  /** The same for a buffer's {@linkplain Unwrapped#base base}. */
  public static boolean isConfined(@Nullable Object base) {
    return base instanceof MemorySegment segment && !segment.isAccessibleBy(Stranger.THREAD);
  }

  /** Whether the memory's arena is open. */
  public boolean isAlive() {
    return kind != Memory.NATIVE || Memory.NATIVE.view(base).scope().isAlive();
  }

  /** Whether the current thread may touch the memory. */
  public boolean isAccessible() {
    return kind != Memory.NATIVE || Memory.NATIVE.view(base).isAccessibleBy(Thread.currentThread());
  }

  /**
   * What {@link #low} and {@link #high} count in: an array, or one object for all native memory.
   */
  public Object addressSpace() {
    return kind == Memory.NATIVE ? Memory.NATIVE : base;
  }

  /** The address of the lowest byte, if there is one. */
  public long low() {
    return address() + plan.trueLowerBound() + Math.min(0, (count - 1) * plan.extent);
  }

  /** The address just past the highest byte, if there is one. */
  public long high() {
    return address() + plan.trueUpperBound() + Math.max(0, (count - 1) * plan.extent);
  }

  /** Whether the two reach into one range of memory, gaps included. */
  public boolean mayOverlap(Span other) {
    return addressSpace() == other.addressSpace() && low() < other.high() && other.low() < high();
  }

  /** Whether the arrays or segments that the two lie in may have a byte in common. */
  public boolean mayShareMemory(Span other) {
    if (kind != Memory.NATIVE || other.kind != Memory.NATIVE) {
      return base == other.base;
    }
    MemorySegment one = Memory.NATIVE.view(base);
    MemorySegment two = Memory.NATIVE.view(other.base);
    return one.address() - two.address() < two.byteSize()
        && two.address() - one.address() < one.byteSize();
  }

  private long address() {
    return origin() + (kind == Memory.NATIVE ? Memory.NATIVE.view(base).address() : 0);
  }

  /** The address of the packed stream if that is one run of native memory, and else -1. */
  public long nativeAddress() {
    return dense && kind == Memory.NATIVE ? Memory.NATIVE.view(base).address() + start : -1;
  }

  /** Whether both spans start at the same byte of the same memory. */
  public boolean startsWith(Span other) {
    if (kind == Memory.NATIVE && other.kind == Memory.NATIVE) {
      return Memory.NATIVE.view(base).address() + start
          == Memory.NATIVE.view(other.base).address() + other.start;
    }
    return base == other.base && start == other.start;
  }

  /** Copies a range of the packed stream to a native segment. */
  public void pack(long position, MemorySegment nativeTarget, long offset, long length) {
    pack(position, Memory.NATIVE, nativeTarget, offset, length);
  }

  /** Fills a range of the packed stream from a native segment. */
  public void unpack(long position, MemorySegment nativeSource, long offset, long length) {
    unpack(position, Memory.NATIVE, nativeSource, offset, length);
  }

  void pack(long position, Memory targetKind, Object target, long offset, long length) {
    if (length == 0) {
      return;
    }
    if (dense) {
      Mover.ofRun(kind, targetKind, length).copy(base, start + position, target, offset, length);
    } else {
      walk(true, position, targetKind, target, offset, length);
    }
  }

  void unpack(long position, Memory sourceKind, Object source, long offset, long length) {
    if (length == 0) {
      return;
    }
    if (dense) {
      Mover.ofRun(sourceKind, kind, length).copy(source, offset, base, start + position, length);
    } else {
      walk(false, position, sourceKind, source, offset, length);
    }
  }

  private void walk(
      boolean packing, long position, Memory packedKind, Object packed, long offset, long length) {
    Transfer transfer = workspace().transfer();
    transfer.start(packing, kind, base, packedKind, packed, offset);
    try {
      plan.shape.moveRow(transfer, start, plan.extent, null, position, length);
    } finally {
      transfer.finish();
    }
  }

  /**
   * As {@link #pack}, with the C library's copy, to a writable target. The caller knows that it is
   * available. Returns false, having done nothing, unless the span is dense and not a {@code
   * boolean[]}.
   */
  public boolean packBulk(long position, MemorySegment nativeTarget, long offset, long length) {
    return copyBulk(true, position, nativeTarget, offset, length);
  }

  /** The reverse of {@link #packBulk}, for a span that is writable. */
  public boolean unpackBulk(long position, MemorySegment nativeSource, long offset, long length) {
    return copyBulk(false, position, nativeSource, offset, length);
  }

  private boolean copyBulk(
      boolean packing, long position, MemorySegment packed, long offset, long length) {
    if (!dense || kind == Memory.BOOLEANS) {
      return false;
    }
    Object view = kind.makesViews() ? workspace().views().of(base, kind) : base;
    if (packing) {
      Mover mover = Mover.viewed(kind, Memory.NATIVE, Mover.BULK, 0);
      mover.rehearse(view);
      mover.copy(view, start + position, packed, offset, length);
    } else {
      Mover mover = Mover.viewed(Memory.NATIVE, kind, Mover.BULK, 0);
      mover.rehearse(view);
      mover.copy(packed, offset, view, start + position, length);
    }
    return true;
  }

  /** A range of the packed stream where it lies, if one segment can view it. */
  public @Nullable MemorySegment contiguous(long position, long length) {
    return dense && kind != Memory.BOOLEANS
        ? kind.view(base).asSlice(start + position, length)
        : null;
  }

  /** The whole of a stream of at most 8 bytes, in the low bytes of a word. */
  public long packWord() {
    return packWord((int) bytes);
  }

  long packWord(int length) {
    return dense && Words.reaches(kind, start, length)
        ? Words.get(kind, base, start, length)
        : packAnyWord(length);
  }

  private long packAnyWord(int length) {
    if (length == 0) {
      return 0;
    }
    long[] word = workspace().word;
    word[0] = 0;
    pack(0, Memory.LONGS, word, 0, length);
    return word[0];
  }

  /**
   * Fills the first {@code length} bytes of the stream, at most 8, from the low bytes of a word.
   */
  public void unpackWord(long word, int length) {
    if (dense && Words.reaches(kind, start, length)) {
      Words.set(kind, base, start, length, word);
    } else if (length != 0) {
      long[] holder = workspace().word;
      holder[0] = word;
      unpack(0, Memory.LONGS, holder, 0, length);
    }
  }

  /** Copies between packed streams. The memory may overlap only if both spans are dense. */
  public static void copy(Span from, long fromPosition, Span to, long toPosition, long length) {
    if (to.dense) {
      from.pack(fromPosition, to.kind, to.base, to.start + toPosition, length);
    } else if (from.dense) {
      to.unpack(toPosition, from.kind, from.base, from.start + fromPosition, length);
    } else {
      byte[] tile = (byte[]) to.workspace().tile(Memory.BYTES, 0);
      for (long done = 0; done < length; done += tile.length) {
        long piece = Math.min(tile.length, length - done);
        from.pack(fromPosition + done, Memory.BYTES, tile, 0, piece);
        to.unpack(toPosition + done, Memory.BYTES, tile, 0, piece);
      }
    }
  }

  long origin() {
    return start - plan.first;
  }

  Workspace workspace() {
    if (workspace == null) {
      workspace = new Workspace();
    }
    return workspace;
  }

  /** A thread that never runs, and so owns no arena. */
  private static final class Stranger {
    static final Thread THREAD = new Thread(null, null, "cohort-stranger", 0, false);
  }
}
