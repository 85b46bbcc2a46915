package cohort.internal.transport.memory;

import java.lang.foreign.MemorySegment;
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

  /** More would push the user's data out of the core's cache. */
  private static final int MOST_PREPARED = 8;

  /** What one moment prepares. A message that comes meanwhile waits for it. */
  private static final int STEP_BYTES = 4 << 10;

  private final Territory territory;

  /** Oldest first. */
  private final ArrayDeque<Chunk> free = new ArrayDeque<>();

  /** Chunks whose lines this core has taken over, but for the end of the last one. */
  private final ArrayDeque<Chunk> prepared = new ArrayDeque<>(0);

  private final List<ChunkSender> senders = new ArrayList<>();
  private int drawn;
  private int takes;
  private boolean wide;
  private int takenSinceIdle;
  private int chunksToPrepare;
  private int bytesToPrepare;

  ChunkStock(Territory territory) {
    this.territory = territory;
  }

  /** Whether the next chunk taken is in this core's cache, and nobody else's. */
  boolean hasPrepared() {
    return !prepared.isEmpty();
  }

  /**
   * A prepared chunk; else the one used most recently or, if {@code wide}, longest ago. Null if the
   * process has none.
   */
  @Nullable Chunk take(boolean wide) {
    this.wide = wide;
    takenSinceIdle++;
    Chunk chunk = prepared.pollFirst();
    if (prepared.isEmpty()) {
      bytesToPrepare = 0;
    }
    return chunk != null ? chunk : draw();
  }

  /**
   * Goes a step towards owning as many chunks as the last sends took. Half of a long message's time
   * is otherwise spent taking its chunks' lines back from their last reader.
   */
  void prepare() {
    if ((takenSinceIdle | chunksToPrepare | bytesToPrepare) != 0) {
      takeStep();
    }
  }

  private void takeStep() {
    if (takenSinceIdle != 0) {
      chunksToPrepare = Math.max(0, Math.min(takenSinceIdle, MOST_PREPARED) - prepared.size());
      takenSinceIdle = 0;
      reclaim();
    } else if (bytesToPrepare != 0) {
      MemorySegment memory = territory.shared.memory();
      long place = Wire.place(memory, prepared.getLast().offset + Chunk.BYTES - bytesToPrepare);
      for (int at = 0; at < STEP_BYTES; at += Ring.LINE) {
        Wire.set(memory, place + at, 0);
      }
      bytesToPrepare -= STEP_BYTES;
    } else {
      chunksToPrepare--;
      Chunk chunk = draw();
      if (chunk != null) {
        prepared.addLast(chunk);
        bytesToPrepare = Chunk.BYTES;
      }
    }
  }

  private @Nullable Chunk draw() {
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
    takenSinceIdle = 0;
    chunksToPrepare = 0;
    bytesToPrepare = 0;
    while (!prepared.isEmpty()) {
      prepared.removeFirst().release();
    }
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
