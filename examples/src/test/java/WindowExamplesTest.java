import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import cohort.Mpi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowExamplesTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7})
  void hashTableLosesNoAddition(int ranks) {
    Mpi.runThreads(
        ranks,
        world -> {
          try (HashTable table = new HashTable(world, 128)) {
            for (long key = 1; key <= 100; key++) {
              table.add(key, key);
            }
            world.barrier();
            assertThat(table.get(101)).isZero();
            assertThat(table.get(7)).isEqualTo(7L * ranks);
            assertThat(Snapshot.take(table))
                .hasSize(100)
                .allSatisfy((key, value) -> assertThat(value).isEqualTo(key * ranks));
          }
        });
  }

  @Test
  void fullHashTableSaysSo() {
    Mpi.runThreads(
        1,
        world -> {
          try (HashTable table = new HashTable(world, 1)) {
            table.add(1, 5);
            assertThatIllegalStateException().isThrownBy(() -> table.add(2, 6));
            assertThat(table.get(2)).isZero();
          }
        });
  }

  @Test
  void snapshotsAreConsistent() {
    Mpi.runThreads(4, world -> assertThat(Snapshot.audit(world, 2000)).isZero());
  }
}
