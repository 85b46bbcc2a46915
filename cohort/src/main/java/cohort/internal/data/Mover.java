package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/** Copies bytes from one kind of {@link Memory} to another. Offsets and strides are in bytes. */
abstract class Mover {
  /** The longest block that gets code of its own. A power of two. */
  static final int SMALL_BLOCK = 32;

  // How a mover finds its blocks; BULK has none, and copies with the C library.
  static final long STRIDED = 0;
  static final long GATHER = 1;
  static final long SCATTER = 2;
  static final long BULK = 3;

  /** The mover takes what {@link Views#of} returns in place of each base. */
  static final long VIEWED = 1L << 34;

  /** The mover has no code for short runs, which takes the JIT far longer than all the rest. */
  static final long LONG_RUNS = 1L << 35;

  /** Beyond a cache line, memory sets the pace and a constant stride gains nothing. */
  private static final int SMALL_STRIDE = 64;

  private static final Specialiser<Mover> COPIES =
      new Specialiser<>(Mover.class, MoverTemplate.class);
  private static final @Nullable Mover[] PLAIN = new Mover[1 << 8];
  private static final @Nullable Mover[] FOR_LONG_RUNS = new Mover[1 << 8];

  /** A mover for runs, and for strided blocks, of any length. */
  static Mover of(Memory from, Memory to) {
    Mover mover = PLAIN[kinds(from, to)];
    return mover != null ? mover : firstOf(PLAIN, from, to, 0);
  }

  /** A mover for one run. */
  static Mover ofRun(Memory from, Memory to, long length) {
    if (length <= SMALL_BLOCK) {
      return of(from, to);
    }
    Mover mover = FOR_LONG_RUNS[kinds(from, to)];
    return mover != null ? mover : firstOf(FOR_LONG_RUNS, from, to, LONG_RUNS);
  }

  /** A mover for a few strided blocks of this length only. */
  static Mover ofFew(Memory from, Memory to, long block) {
    return COPIES.get(key(from, to, STRIDED, block));
  }

  /** A {@link #VIEWED} mover for blocks of this length only. */
  static Mover viewed(Memory from, Memory to, long mode, long block) {
    return COPIES.get(key(from, to, mode, block) | VIEWED);
  }

  /** A {@link #VIEWED} mover for blocks of this length and these strides only. */
  static Mover viewed(
      Memory from, Memory to, long mode, long block, long fromStride, long toStride) {
    long strides = block <= SMALL_BLOCK ? ifSmall(fromStride) << 16 | ifSmall(toStride) << 24 : 0;
    return COPIES.get(key(from, to, mode, block) | strides | VIEWED);
  }

  private static long ifSmall(long stride) {
    return stride > 0 && stride <= SMALL_STRIDE ? stride : 0;
  }

  private static long key(Memory from, Memory to, long mode, long block) {
    boolean constant = block <= SMALL_BLOCK && from != Memory.BOOLEANS && to != Memory.BOOLEANS;
    return kinds(from, to) | (constant ? block << 8 : 0) | mode << 32;
  }

  @SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
  private static int kinds(Memory from, Memory to) {
    return from.ordinal() | to.ordinal() << 4;
  }

  private static Mover firstOf(@Nullable Mover[] known, Memory from, Memory to, long flags) {
    Mover mover = COPIES.get(kinds(from, to) | flags);
    known[kinds(from, to)] = mover;
    return mover;
  }

  /**
   * Derives spare views during a bulk mover's first calls. Slicing is compiled early, for native
   * segments, and then never profiles an array view's part in it; the JIT would take that part for
   * cold and allocate every slice. Making a read-only view runs the same part.
   */
  abstract void rehearse(Object view);

  /** Copies one run. The two ranges may overlap. Any byte but 0 arrives as a true boolean. */
  abstract void copy(Object from, long fromAt, Object to, long toAt, long length);

  /**
   * Copies {@code count} evenly spaced blocks. The source of a gather, or the target of a scatter,
   * has its blocks at {@code offsets[first]} and on instead.
   */
  abstract void copyBlocks(
      Object from,
      long fromAt,
      long fromStride,
      Object to,
      long toAt,
      long toStride,
      long[] offsets,
      int first,
      int count,
      long block);

  /**
   * Gathers or scatters {@code count} runs, from number {@code first}. Run {@code i} lies at {@code
   * offsets[i]} and is packed from {@code starts[i]} up to the next one's start.
   */
  abstract void copyRuns(
      Object from,
      long fromAt,
      Object to,
      long toAt,
      long[] offsets,
      long[] starts,
      int first,
      int count);
}
