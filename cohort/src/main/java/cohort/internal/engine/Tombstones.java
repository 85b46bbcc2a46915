package cohort.internal.engine;

/**
 * The contexts that an endpoint has freed lately: at least the last {@link #KEPT}, in two
 * generations of a hash table. A table of all of them would grow without end.
 *
 * <p>A correct program has no message for a freed context, and what a failed call leaves over is on
 * its way already. One that comes later still passes for an early message of a context that is yet
 * to be made. Its sender's credit bounds how many of those can be held with their data, and each
 * further one is an envelope whose send never completes.
 */
final class Tombstones {
  static final int KEPT = 1024;

  /** Set in every key, so that a context's spaces share one and none is 0. */
  private static final long SPACES = Context.COLLECTIVE | Context.OBJECTS;

  private long[] young = new long[8];
  private long[] old = new long[1];
  private int count;

  void add(long context) {
    if (count == KEPT) {
      old = young;
      young = new long[old.length];
      count = 0;
    } else if (2 * count == young.length) {
      long[] full = young;
      young = new long[2 * full.length];
      for (long key : full) {
        if (key != 0) {
          young[slot(young, key)] = key;
        }
      }
    }
    young[slot(young, context | SPACES)] = context | SPACES;
    count++;
  }

  boolean contains(long context) {
    long key = context | SPACES;
    return young[slot(young, key)] == key || old[slot(old, key)] == key;
  }

  /** Where the key is, or else would go. Ids are well mixed, and a table is at most half full. */
  private static int slot(long[] table, long key) {
    int mask = table.length - 1;
    int slot = (int) (key >>> 1) & mask;
    while (table[slot] != key && table[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
