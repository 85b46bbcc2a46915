import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Mpi;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
  private static final int SIDE = 9;

  @Test
  void restartsAtAnyRankCount(@TempDir Path folder) throws Exception {
    Path path = folder.resolve("cube");
    for (int ranks : new int[] {8, 3, 11, 1, 4}) {
      Mpi.runThreads(ranks, world -> new Checkpoint(world, SIDE).resume(path, 2));
    }
    int cells = SIDE * SIDE * SIDE;
    ByteBuffer expected = ByteBuffer.allocate(16 + 8 * cells).putLong(10).putLong(SIDE);
    for (int i = 0; i < cells; i++) {
      double cell = (i + 0.5) / cells;
      for (int step = 0; step < 10; step++) {
        cell = 3.7 * cell * (1 - cell);
      }
      expected.putDouble(cell);
    }
    assertThat(Files.readAllBytes(path)).isEqualTo(expected.array());
    assertThatThrownBy(() -> Mpi.runThreads(2, world -> new Checkpoint(world, 8).resume(path, 1)))
        .hasMessageContaining("no checkpoint");
  }
}
