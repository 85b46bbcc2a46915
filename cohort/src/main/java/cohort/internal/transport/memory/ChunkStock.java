package cohort.internal.transport.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The chunks that one endpoint has drawn from its process. Guarded by the endpoint's lock. */
final class ChunkStock {
  /** Enough chunks that a reader's cache has dropped each before it is written again. */
  static final int WIDE = (48 << 20) / Chunk.BYTES;

  /** Asking readers how far they are costs a cache miss, so it is done once in this many takes. */
  private static final int TAKES_PER_RECLAIM = 8;

  private final Territory territory;

  /** Oldest first. */
  private final ArrayDeque<Chunk> free = new ArrayDeque<>();

  private final List<ChunkSender> senders = new ArrayList<>();
  private int drawn;
  private int takes;

  ChunkStock(Territory territory) {
    this.territory = territory;
  }

  /**
   * The chunk used most recently or, if {@code wide}, longest ago. Null if the process has none.
   */
  @Nullable Chunk take(boolean wide) {
    if (++takes >= TAKES_PER_RECLAIM || (free.isEmpty() && drawn >= TAKES_PER_RECLAIM)) {
      reclaim();
    }
    Chunk chunk = free.isEmpty() || (wide && drawn < WIDE) ? territory.takeChunk() : null;
    if (chunk != null) {
      drawn++;
    } else {
      chunk = wide ? free.pollFirst() : free.pollLast();
    }
    if (chunk != null) {
      chunk.issue(this);
    }
    return chunk;
  }

  void restock(Chunk chunk) {
    free.addLast(chunk);
  }

  /** Notes a link that has chunks out, until it has none. */
  void watch(ChunkSender sender) {
    senders.add(sender);
  }

  /** Gives the process what this endpoint does not need while it sleeps. */
  void trim() {
    reclaim();
    while (!free.isEmpty()) {
      territory.giveBack(free.removeFirst());
      drawn--;
    }
  }

  private void reclaim() {
    takes = 0;
    for (int i = senders.size() - 1; i >= 0; i--) {
      if (senders.get(i).reclaimAndLeaveIfDone()) {
        senders.set(i, senders.getLast());
        senders.removeLast();
      }
    }
  }
}
