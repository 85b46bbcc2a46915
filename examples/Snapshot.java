import cohort.Buf;
import cohort.Comm;
import cohort.LockType;
import cohort.Mpi;
import cohort.Window;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Copies a distributed hash table as it is at one instant, while the other ranks keep changing it.
 * It shows the exclusive lock on a whole window. The table is that of HashTable.java.
 *
 * <pre>bin/mpirun -np 4 examples/Snapshot.java</pre>
 */
final class Snapshot {
  private static final int ACCOUNTS = 100;

  private Snapshot() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int torn = audit(world, 200);
          if (world.rank() == 0) {
            System.out.printf("%d of 200 snapshots were inconsistent%n", torn);
          }
        });
  }

  /** Rank 0 takes snapshots while the others make payments. Returns how many were inconsistent. */
  static int audit(Comm world, int rounds) {
    int torn = 0;
    try (HashTable table = new HashTable(world, 2 * ACCOUNTS)) {
      Random random = new Random(world.rank());
      for (int round = 0; round < rounds; round++) {
        if (world.rank() == 0) {
          // Each payer has at most one payment under way, debited and not yet credited. Reading
          // rank by rank under separate locks could see a credit without its debit.
          long total = take(table).values().stream().mapToLong(Long::longValue).sum();
          torn += total > 0 || total < 1 - world.size() ? 1 : 0;
        } else {
          table.add(1 + random.nextInt(ACCOUNTS), -1);
          table.add(1 + random.nextInt(ACCOUNTS), 1);
        }
      }
    }
    return torn;
  }

  /** All entries. No other rank need take part. */
  static Map<Long, Long> take(HashTable table) {
    Window window = table.window();
    long[][] parts = new long[window.size()][];
    // One step, whatever the number of ranks. A loop of locks would cost a step for each, and could
    // deadlock with a rank that takes two locks in another order.
    window.lockAll(LockType.EXCLUSIVE);
    for (int rank = 0; rank < parts.length; rank++) {
      parts[rank] = new long[(int) (window.bytes(rank) / Long.BYTES)];
      window.get(Buf.of(parts[rank]), rank, 0);
    }
    window.unlockAll();

    Map<Long, Long> entries = new TreeMap<>();
    for (long[] part : parts) {
      for (int i = 0; i < part.length; i += 2) {
        if (part[i] != 0) {
          entries.put(part[i], part[i + 1]);
        }
      }
    }
    return entries;
  }
}
