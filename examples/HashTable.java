import cohort.Buf;
import cohort.Comm;
import cohort.LockType;
import cohort.Mpi;
import cohort.Window;

/**
 * A hash table spread over all ranks, which any rank reads and writes without the owner's help. It
 * shows windows, locks, put and get.
 *
 * <pre>bin/mpirun -np 4 examples/HashTable.java</pre>
 */
final class HashTable implements AutoCloseable {
  /** Marks a free slot, since a new window is zeroed. So it cannot be a key. */
  private static final long FREE = 0;

  private final Window window;
  private final int slots;

  /** Collective. Each rank owns this many slots, each a key and a value. */
  HashTable(Comm comm, int slots) {
    this.slots = slots;
    // With a slot as the unit, a displacement is a slot's index.
    window = comm.allocateWindow(slots * 2L * Long.BYTES, 2 * Long.BYTES);
  }

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          try (HashTable table = new HashTable(world, 1024)) {
            for (long key = 1; key <= 500; key++) {
              table.add(key, key * key);
            }
            world.barrier();
            if (world.rank() == 0) {
              System.out.printf(
                  "%d ranks each added 144 under 12: %d%n", world.size(), table.get(12));
            }
          }
        });
  }

  /** Adds to a key's value, which starts at 0. */
  void add(long key, long amount) {
    int owner = Math.floorMod(hash(key), window.size());
    long[] entry = new long[2];
    // Nobody else can see or change the owner's slots between our get and our put.
    window.lock(LockType.EXCLUSIVE, owner);
    try {
      int slot = find(key, owner, entry);
      if (slot < 0) {
        throw new IllegalStateException("rank " + owner + " has no free slot for key " + key);
      }
      window.put(Buf.of(new long[] {key, entry[1] + amount}), owner, slot);
    } finally {
      window.unlock(owner);
    }
  }

  /** A key's value, or 0. */
  long get(long key) {
    int owner = Math.floorMod(hash(key), window.size());
    long[] entry = new long[2];
    window.lock(LockType.SHARED, owner);
    try {
      return find(key, owner, entry) < 0 ? 0 : entry[1];
    } finally {
      window.unlock(owner);
    }
  }

  /** Reads the key's slot, or the free one where it belongs, and returns its index; else -1. */
  private int find(long key, int owner, long[] entry) {
    if (key == FREE) {
      throw new IllegalArgumentException("0 cannot be a key");
    }
    for (int probe = 0; probe < slots; probe++) {
      int slot = Math.floorMod(hash(key) / window.size() + probe, slots);
      window.get(Buf.of(entry), owner, slot);
      // A get only starts the read. After the flush, the entry is there.
      window.flush(owner);
      if (entry[0] == key || entry[0] == FREE) {
        return slot;
      }
    }
    return -1;
  }

  private static long hash(long key) {
    return (key * 0x9E3779B97F4A7C15L) >>> 32;
  }

  /** The window, in which each rank's part is its slots. */
  Window window() {
    return window;
  }

  @Override
  public void close() {
    window.close();
  }
}
