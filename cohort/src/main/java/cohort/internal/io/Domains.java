package cohort.internal.io;

/**
 * Which aggregator has which bytes: blocks from a base on, dealt out in turn.
 *
 * @param count the number of aggregators
 */
record Domains(long base, long block, int count) {
  static final long NONE = Long.MAX_VALUE;

  /** Shares end at multiples of these, so that no two hosts write to one page or one stripe. */
  private static final long PAGE = 4096;

  private static final long STRIPE = 1 << 20;

  /** The hinted blocks, or else an equal share each of the range from low to high. */
  static Domains of(FileHints hints, long low, long high) {
    int count = hints.aggregators();
    if (count == 1) {
      return new Domains(0, Long.MAX_VALUE, 1);
    }
    if (hints.blockBytes() > 0) {
      return new Domains(0, hints.blockBytes(), count);
    }
    long unit = (high - low) / count >= STRIPE ? STRIPE : PAGE;
    long base = low - low % unit;
    return new Domains(base, Math.ceilDiv(Math.ceilDiv(high - base, count), unit) * unit, count);
  }

  /** The end of a round that starts at an offset. */
  long roundEnd(long start, long bufferBytes) {
    long length = Math.min(bufferBytes, block - (start - base) % block);
    return start + Math.min(length, Long.MAX_VALUE - start);
  }

  /** The first byte of an access, at or after an offset, that an aggregator has; or NONE. */
  long firstOf(int aggregator, Access access, long offset) {
    while (offset < access.end()) {
      long found = access.firstFrom(offset);
      long index = (found - base) / block;
      long ahead = Math.floorMod(aggregator - index, count);
      if (ahead == 0) {
        return found;
      }
      if (ahead > (access.end() - base) / block - index) {
        break;
      }
      offset = base + (index + ahead) * block;
    }
    return NONE;
  }
}
