package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.transport.Outgoing;
import cohort.internal.transport.Replicas;
import org.jspecify.annotations.Nullable;

/** Fills chunks for one link, and takes each back once the reader has passed its frame. */
final class ChunkSender {
  private static final int MOST_OUT = 64;

  private final MemoryPort port;
  private final RingWriter ring;
  private final ChunkCopier copier;
  private final Rewrites rewrites = new Rewrites();

  /** At most a quarter of the process's chunks, so that no one reader can hold them all. */
  private final int quota;

  private final Chunk[] out = new Chunk[MOST_OUT];
  private final long[] outUntil = new long[MOST_OUT];
  private int oldest;
  private int outCount;
  private boolean watched;

  ChunkSender(MemoryPort port, RingWriter ring) {
    this.port = port;
    this.ring = ring;
    quota = Math.clamp(port.transport.territory.chunkLimit() / 4, 1, MOST_OUT);
    copier = new ChunkCopier(port, true);
  }

  /** Where the reader is to find a payload that needs no chunks, or {@link Territory#NONE}. */
  long offsetToLend(Outgoing outgoing) {
    long offset = port.transport.territory.heap.offsetOf(outgoing.data);
    outgoing.mayLend =
        offset != Territory.NONE && (outgoing.lentUntil != 0 || !isRefilled(offset, outgoing.end));
    return outgoing.mayLend ? offset : Territory.NONE;
  }

  private boolean isRefilled(long offset, long bytes) {
    return offset == port.lastFilled || rewrites.hasChanged(ring.memory, offset, bytes);
  }

  /** Whether the reader holds chunks, so that waiting will bring one back. */
  boolean hasChunksOut() {
    return outCount > 0;
  }

  /**
   * A chunk that holds the payload's next bytes, which the caller must {@link #handOver}; or null.
   */
  @Nullable Chunk fill(Outgoing outgoing, int length) {
    if (outCount == quota) {
      reclaim();
      if (outCount == quota) {
        return null;
      }
    }
    Replicas replicas = outgoing.replicas;
    long index = outgoing.position / Chunk.BYTES;
    if (replicas == null
        || outgoing.position % Chunk.BYTES != 0
        || index >= Math.min(quota, Replicas.MOST_FRAGMENTS)
        || length != Math.min(Chunk.BYTES, outgoing.data.bytes() - outgoing.position)) {
      return pack(outgoing.data, outgoing.position, length);
    }
    Chunk chunk = (Chunk) replicas.get((int) index);
    if (chunk == null) {
      chunk = pack(outgoing.data, outgoing.position, length);
      if (chunk == null) {
        return null;
      }
      replicas.put((int) index, chunk);
    }
    chunk.retain();
    return chunk;
  }

  /** Records that the frame just published refers to the chunk. */
  void handOver(Chunk chunk) {
    int index = (oldest + outCount++) % MOST_OUT;
    out[index] = chunk;
    outUntil[index] = ring.position();
    if (!watched) {
      watched = true;
      port.chunks.watch(this);
    }
  }

  /** For the stock, which stops watching this link if no chunk is out any more. */
  boolean reclaimAndLeaveIfDone() {
    reclaim();
    watched = outCount > 0;
    return !watched;
  }

  /** The reader has gone for good. */
  void close() {
    reclaimUpTo(Long.MAX_VALUE);
  }

  private void reclaim() {
    reclaimUpTo(ring.consumed());
  }

  private void reclaimUpTo(long consumed) {
    while (outCount > 0 && outUntil[oldest] <= consumed) {
      out[oldest].release();
      oldest = (oldest + 1) % MOST_OUT;
      outCount--;
    }
  }

  private @Nullable Chunk pack(Span data, long position, int length) {
    boolean prepared = port.chunks.hasPrepared();
    Chunk chunk = port.chunks.take(copier.wantsColdChunk(data));
    if (chunk == null) {
      return null;
    }
    try {
      // A prepared chunk's time would say nothing about the others.
      if (prepared) {
        data.pack(position, ring.memory, chunk.offset, length);
      } else {
        copier.copy(data, position, ring.memory, chunk.offset, length);
      }
    } catch (RuntimeException unreadable) {
      chunk.release();
      throw unreadable;
    }
    return chunk;
  }
}
