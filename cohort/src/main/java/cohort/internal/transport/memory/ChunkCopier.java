package cohort.internal.transport.memory;

import cohort.internal.data.Span;
import cohort.internal.os.Memcpy;
import cohort.internal.transport.memory.CopyChoice.Method;
import java.lang.foreign.MemorySegment;

/** Fills, or empties, the chunks of one link by whichever method is faster at the moment. */
final class ChunkCopier {
  private final MemoryPort port;
  private final boolean fills;
  private final CopyChoice forDense;
  private final CopyChoice forScattered;

  ChunkCopier(MemoryPort port, boolean fills) {
    this.port = port;
    this.fills = fills;
    boolean libc = port.transport.nativeCalls;
    boolean wide = fills && port.transport.territory.chunkLimit() >= 2L * ChunkStock.WIDE;
    boolean crowded = port.listener.isCrowded();
    forDense = new CopyChoice(libc, wide, crowded);
    // Packing an irregular type is slow wherever it goes, which would pass for a distant reader.
    forScattered = new CopyChoice(libc, wide && !libc, crowded);
  }

  /** Whether the next chunk to fill should be one that was used long ago. */
  boolean wantsColdChunk(Span data) {
    return choice(data).method() == Method.WIDE;
  }

  void copy(Span data, long position, MemorySegment memory, long chunk, int length) {
    if (length < CopyChoice.LEAST_BYTES) {
      direct(data, position, memory, chunk, length);
      return;
    }
    CopyChoice choice = choice(data);
    boolean timed = choice.wantsSample();
    long start = timed ? System.nanoTime() : 0;
    if (choice.method() == Method.LIBC) {
      throughLibc(data, position, memory, chunk, length);
    } else {
      direct(data, position, memory, chunk, length);
    }
    if (timed) {
      choice.record(System.nanoTime() - start, length);
    }
  }

  private CopyChoice choice(Span data) {
    return data.isDense() ? forDense : forScattered;
  }

  private void direct(Span data, long position, MemorySegment memory, long offset, int length) {
    if (fills) {
      data.pack(position, memory, offset, length);
    } else {
      data.unpack(position, memory, offset, length);
    }
  }

  /** Scattered data passes through private memory, so that the other core's lines move in bulk. */
  private void throughLibc(Span data, long position, MemorySegment memory, long chunk, int length) {
    if (fills && !data.packBulk(position, memory, chunk, length)) {
      data.pack(position, port.staging(), 0, length);
      Memcpy.copy(port.staging(), 0, memory, chunk, length);
    } else if (!fills && !data.unpackBulk(position, memory, chunk, length)) {
      Memcpy.copy(memory, chunk, port.staging(), 0, length);
      data.unpack(position, port.staging(), 0, length);
    }
  }
}
