package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.os.Memcpy;
import cohort.internal.transport.Outgoing;
import cohort.internal.transport.Replicas;
import cohort.internal.transport.memory.CopyChoice.Method;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Fills chunks for one link, and takes each back once the reader has passed its frame. */
final class ChunkSender {
  private static final int MOST_LENT = 64;

  private final MemoryPort port;
  private final RingWriter ring;
  private final CopyChoice forDense;
  private final CopyChoice forScattered;

  /** At most a quarter of the process's chunks, so that no one reader can hold them all. */
  private final int quota;

  private final Chunk[] lent = new Chunk[MOST_LENT];
  private final long[] lentUntil = new long[MOST_LENT];
  private int oldest;
  private int lentCount;
  private boolean watched;

  ChunkSender(MemoryPort port, RingWriter ring) {
    this.port = port;
    this.ring = ring;
    long chunks = port.transport.territory.chunkLimit();
    quota = Math.clamp(chunks / 4, 1, MOST_LENT);
    boolean libc = port.transport.nativeCalls;
    boolean roomy = chunks >= 2L * ChunkStock.WIDE;
    forDense = new CopyChoice(libc, roomy);
    // Packing an irregular type is slow wherever it goes, which would pass for a distant reader.
    forScattered = new CopyChoice(libc, roomy && !libc);
  }

  /** Whether the reader holds chunks, so that waiting will bring one back. */
  boolean hasLent() {
    return lentCount > 0;
  }

  /** A chunk that holds the payload's next bytes, which the caller must {@link #lend}; or null. */
  @Nullable Chunk fill(Outgoing outgoing, int length) {
    if (lentCount == quota) {
      reclaim();
      if (lentCount == quota) {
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
  void lend(Chunk chunk) {
    int index = (oldest + lentCount++) % MOST_LENT;
    lent[index] = chunk;
    lentUntil[index] = ring.position();
    if (!watched) {
      watched = true;
      port.chunks.watch(this);
    }
  }

  /** For the stock, which stops watching this link if nothing is lent any more. */
  boolean reclaimAndLeaveIfDone() {
    reclaim();
    watched = lentCount > 0;
    return !watched;
  }

  private void reclaim() {
    long consumed = ring.consumed();
    while (lentCount > 0 && lentUntil[oldest] <= consumed) {
      lent[oldest].release();
      oldest = (oldest + 1) % MOST_LENT;
      lentCount--;
    }
  }

  private @Nullable Chunk pack(Span data, long position, int length) {
    CopyChoice choice = data.isDense() ? forDense : forScattered;
    Method method = choice.method();
    Chunk chunk = port.chunks.take(method == Method.WIDE);
    if (chunk == null) {
      return null;
    }
    boolean timed = length >= CopyChoice.LEAST_BYTES && choice.wantsSample();
    long start = timed ? System.nanoTime() : 0;
    try {
      if (method != Method.LIBC) {
        data.pack(position, ring.memory, chunk.offset, length);
      } else if (!data.packBulk(position, ring.memory, chunk.offset, length)) {
        MemorySegment staging = port.staging();
        data.pack(position, staging, 0, length);
        Memcpy.copy(staging, 0, ring.memory, chunk.offset, length);
      }
    } catch (RuntimeException unreadable) {
      chunk.release();
      throw unreadable;
    }
    if (timed) {
      choice.record(System.nanoTime() - start, length);
    }
    return chunk;
  }
}
