package cohort.internal.transport.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.internal.data.Span;
import cohort.internal.os.SharedMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedHeapTest {
  private static final long START = 1 << 16;
  private static final long PIECE = 1 << 16;
  private static final long BYTES = 8 * PIECE;

  @Test
  void peersSeeABufferWhereItsOffsetSaysAndItOutlivesTheTransport() throws IOException {
    MemorySegment second;
    try (SharedMemory shared = SharedMemory.create(START + BYTES, true)) {
      SharedHeap heap = new SharedHeap(shared, START, BYTES, 0, BYTES);
      MemorySegment first = heap.allocate(PIECE - 1).fill((byte) 1);
      second = heap.allocate(PIECE + 1).fill((byte) 2);
      long offset = heap.offsetOf(Span.of(Buf.of(second.asSlice(1))));
      assertThat(shared.memory().asSlice(offset, PIECE).toArray(JAVA_BYTE)).containsOnly(2);
      assertThat(first.toArray(JAVA_BYTE)).containsOnly(1);
      assertThat(heap.offsetOf(Span.of(Buf.of(Arena.ofAuto().allocate(PIECE)))))
          .isEqualTo(Territory.NONE);
      assertThat(heap.offsetOf(Span.of(Buf.of(new byte[1])))).isEqualTo(Territory.NONE);
    }
    assertThat(second.get(JAVA_BYTE, PIECE)).isEqualTo((byte) 2);
  }

  @Test
  void aFullHeapHasItsGarbageCollectedAndGetsItBackWholeAndZeroed()
      throws IOException, InterruptedException {
    try (SharedMemory shared = SharedMemory.create(START + BYTES, true)) {
      SharedHeap heap = new SharedHeap(shared, START, BYTES, 0, BYTES);
      exhaust(heap);
      MemorySegment all;
      while ((all = heap.allocate(BYTES)) == null) {
        Thread.sleep(5);
      }
      assertThat(all.mismatch(MemorySegment.ofArray(new byte[(int) BYTES]))).isEqualTo(-1);
    }
  }

  @Test
  void theLastOfAFileSystemIsLeftToRingsAndChunks() throws IOException {
    try (SharedMemory shared = SharedMemory.create(START + BYTES, false)) {
      long all = 2 * shared.room();
      assertThat(new SharedHeap(shared, START, BYTES, all, BYTES).allocate(PIECE)).isNull();
      assertThat(new SharedHeap(shared, START, BYTES, PIECE, BYTES).allocate(PIECE)).isNotNull();
    }
  }

  private static void exhaust(SharedHeap heap) {
    List<MemorySegment> pieces = new ArrayList<>();
    for (MemorySegment piece; (piece = heap.allocate(PIECE)) != null; ) {
      pieces.add(piece.fill((byte) -1));
    }
    assertThat(pieces).hasSize(8);
  }
}
