import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Mpi;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckedExamplesTest {
  private static void assertClean(Runnable job) {
    PrintStream usual = System.err;
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    System.setErr(new PrintStream(complaints, true, UTF_8));
    System.setProperty("cohort.check", "true");
    try {
      job.run();
    } finally {
      System.clearProperty("cohort.check");
      System.setErr(usual);
    }
    assertThat(complaints.toString(UTF_8)).isEmpty();
  }

  @Test
  void theCheckFindsNothing(@TempDir Path folder) {
    Mpi.Program all =
        world -> {
          Pi.integrate(world);
          Heat.simulate(world, 20, 5);
          ConjugateGradient.solve(world, 9);
          SampleSort.sort(world, SampleSort.myKeys(world, 100));
          KMeans.cluster(world, KMeans.myPoints(world, 100), 4);
          Endpoints.countPrimes(world, 2, 30_000);
          Snapshot.audit(world, 20);
          new Checkpoint(world, 5).resume(folder.resolve("cube"), 1);
          try (HashTable table = new HashTable(world, 8)) {
            table.add(1, 1);
            world.barrier();
            assertThat(table.get(1)).isEqualTo(4);
          }
        };
    assertClean(() -> Mpi.runThreads(4, all));
  }

  @Test
  void norAfterDeaths() {
    assertClean(() -> new ResilientHeatTest().givesTheSameAnswerWhoeverDies(Map.of(0, 70, 3, 160)));
    assertClean(() -> new ResilientHeatTest().givesTheSameAnswerWhoeverDies(Map.of()));
  }
}
