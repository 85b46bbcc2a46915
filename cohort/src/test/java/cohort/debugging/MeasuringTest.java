package cohort.debugging;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Mpi;
import cohort.Op;
import cohort.Request;
import cohort.internal.settings.Setting;
import cohort.testing.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MeasuringTest {
  @ParameterizedTest
  @EnumSource(names = {"THREADS", "PROCESSES"})
  void theProfileSumsCallsAndNamesTheSlowRank(Layout layout) {
    Mpi.Program program =
        world -> {
          world.session().setProfiling(false);
          world.bcast(1, 0);
          world.session().setProfiling(true);
          if (world.rank() == 2) {
            Thread.sleep(1_000);
          }
          world.allreduce(Buf.of(new double[256]), Op.SUM);
          Request.awaitAll(world.ibarrier());
        };
    assertThat(
            Complaints.during(
                () -> layout.run(3, each -> each.with(Setting.PROFILE, true), program)))
        .containsOnlyOnce("profile of 3 ranks")
        .containsPattern("allreduce +3 +6.0 KiB ")
        .containsPattern("awaitAll +3 ")
        .contains("rank 2 spent longest outside MPI")
        .doesNotContain("bcast");
  }

  @Test
  void theTraceHasEveryRankAndThePauses(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("run.json");
    Layout.PROCESSES.run(
        2,
        each -> each.with(Setting.TRACE, file),
        world -> {
          Thread.currentThread().setName("a \"name\"\n");
          world.bcast(Buf.of(new long[3]), 0);
          if (world.rank() == 0) {
            System.gc();
          }
          world.barrier();
        });
    assertThat(Files.readString(file))
        .startsWith("{\"traceEvents\":[\n{")
        .endsWith("}\n]}\n")
        .containsOnlyOnce("\"name\":\"bcast\",\"pid\":1,")
        .containsOnlyOnce("\"name\":\"bcast\",\"pid\":2,")
        .contains("{\"bytes\":24}", "{\"name\":\"rank 1\"}", "{\"name\":\"GC\"}")
        .doesNotContain("\"name\"\n");
    assertThat(RecordingFile.readAllEvents(folder.resolve("run.json.1.jfr")))
        .anyMatch(event -> event.hasField("call") && event.getString("call").equals("barrier"));
  }
}
