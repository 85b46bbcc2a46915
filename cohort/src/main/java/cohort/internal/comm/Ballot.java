package cohort.internal.comm;

import java.util.BitSet;

/**
 * What one rank brings to an agreement, what several have brought, or what was decided. Merging is
 * commutative, associative and idempotent, so a ballot may be counted twice. Immutable.
 *
 * <pre>
 * word   0       1         2         3                  4 ...
 *        flags   revoked   settled   number of dead     the dead, then the acknowledged
 * </pre>
 *
 * @param flags the bits that all have set
 * @param revoked whether any knows the communicator to be revoked
 * @param settled all have decided the communicator's agreements before this one
 * @param dead the ranks that any knows to be dead
 * @param acknowledged the deaths that all have acknowledged
 */
record Ballot(long flags, boolean revoked, long settled, BitSet dead, BitSet acknowledged) {
  private static final int HEADER = 4;

  Ballot merge(Ballot other) {
    BitSet byBoth = (BitSet) acknowledged.clone();
    byBoth.and(other.acknowledged);
    return new Ballot(
            flags & other.flags,
            revoked || other.revoked,
            Math.min(settled, other.settled),
            dead,
            byBoth)
        .withDead(other.dead);
  }

  Ballot withDead(BitSet more) {
    BitSet all = (BitSet) dead.clone();
    all.or(more);
    return new Ballot(flags, revoked, settled, all, acknowledged);
  }

  /** A dead rank that not all have acknowledged, or -1. */
  int firstUnacknowledged() {
    BitSet news = (BitSet) dead.clone();
    news.andNot(acknowledged);
    return news.nextSetBit(0);
  }

  /** The words, after so many that are left for the caller. */
  long[] encode(int offset) {
    long[] words = new long[offset + HEADER + dead.cardinality() + acknowledged.cardinality()];
    words[offset] = flags;
    words[offset + 1] = revoked ? 1 : 0;
    words[offset + 2] = settled;
    words[offset + 3] = dead.cardinality();
    list(acknowledged, words, list(dead, words, offset + HEADER));
    return words;
  }

  static Ballot decode(long[] words, int offset) {
    int between = offset + HEADER + (int) words[offset + 3];
    return new Ballot(
        words[offset],
        words[offset + 1] != 0,
        words[offset + 2],
        set(words, offset + HEADER, between),
        set(words, between, words.length));
  }

  private static int list(BitSet ranks, long[] words, int at) {
    for (int rank = ranks.nextSetBit(0); rank >= 0; rank = ranks.nextSetBit(rank + 1)) {
      words[at++] = rank;
    }
    return at;
  }

  private static BitSet set(long[] words, int from, int to) {
    BitSet ranks = new BitSet();
    for (int at = from; at < to; at++) {
      ranks.set((int) words[at]);
    }
    return ranks;
  }
}
