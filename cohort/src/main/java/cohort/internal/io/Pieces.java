package cohort.internal.io;

import java.lang.foreign.MemorySegment;

/** Pieces of a file, and the data for them. Offsets are the file's. For one thread at a time. */
interface Pieces {
  /** Works on a range that starts and ends with data, and says whether to go on. */
  interface Visitor {
    boolean visit(long from, long to);
  }

  long start();

  long end();

  long bytes();

  /** About how many pieces there are. */
  long count();

  /** Whether each piece lies after the one before. Only {@link #writeEach} works without that. */
  boolean ascend();

  /** The first byte of data at or after an offset, or {@link #end}. */
  long firstFrom(long offset);

  /** The end of the last data before an offset, which lies past {@link #start}. */
  long endBefore(long offset);

  /** Copies the data in a range to an image of the file that starts at offset {@code base}. */
  void store(MemorySegment image, long base, long from, long to);

  /** Writes each piece with a call of its own. */
  void writeEach(Storage storage, Staging staging);

  /** Visits the data before a limit in ranges of at most a size; false if the visitor stopped. */
  default boolean inRanges(long limit, long size, Visitor visitor) {
    for (long from = start(); from < limit; ) {
      long to = endBefore(from + Math.min(size, limit - from));
      if (!visitor.visit(from, to)) {
        return false;
      }
      from = firstFrom(to);
    }
    return true;
  }
}
