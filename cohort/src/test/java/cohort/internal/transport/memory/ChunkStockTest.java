package cohort.internal.transport.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.os.SharedMemory;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChunkStockTest {
  private static final long BUDGET = 3 << 20;

  @Test
  void preparingNeverWritesToAChunkInUseAndLosesNone() throws IOException {
    try (SharedMemory shared = SharedMemory.create(Territory.FILE_BYTES, false)) {
      Territory territory = new Territory(shared, BUDGET, 1);
      ChunkStock stock = new ChunkStock(territory);
      ArrayDeque<Chunk> inUse = new ArrayDeque<>();
      Random random = new Random(1);
      int takenPrepared = 0;
      for (int round = 0; round < 500; round++) {
        for (int i = random.nextInt(5); i > 0; i--) {
          takenPrepared += stock.hasPrepared() ? 1 : 0;
          inUse.addLast(stock.take(random.nextInt(10) == 0));
          bytesOf(inUse.getLast(), shared).fill((byte) 1);
        }
        for (int i = random.nextInt(40); i > 0; i--) {
          stock.prepare();
        }
        while (inUse.size() > (round < 499 ? 6 : 0)) {
          assertThat(bytesOf(inUse.getFirst(), shared).toArray(JAVA_BYTE)).doesNotContain(0);
          inUse.removeFirst().release();
        }
      }
      assertThat(takenPrepared).isPositive();

      stock.trim();
      stock.prepare();
      int left = 0;
      while (territory.takeChunk() != null) {
        left++;
      }
      assertThat(left).isEqualTo(territory.chunkLimit());
    }
  }

  private static MemorySegment bytesOf(Chunk chunk, SharedMemory shared) {
    return shared.memory().asSlice(chunk.offset, Chunk.BYTES);
  }
}
