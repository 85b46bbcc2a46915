package cohort.debugging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Tools;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Spelling;
import cohort.testing.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistriesTest {
  @Test
  void thePageListsExactlyWhatTheRegistriesHold() throws Exception {
    List<String> rows = new ArrayList<>();
    Mpi.runThreads(
        1,
        world -> {
          for (Tools.Setting each : world.session().settings().values()) {
            String fallback =
                each.defaultValue().equals("") ? "empty" : "`" + each.defaultValue() + "`";
            rows.add(
                "| `%s` | `%s` | %s | %s |"
                    .formatted(each.name(), each.variable(), fallback, each.description()));
          }
          for (Tools.Counter each : world.session().counters().values()) {
            rows.add(
                "| `%s` | %s | %s |"
                    .formatted(
                        each.name(), each.cumulative() ? "total" : "level", each.description()));
          }
        });
    assertThat(Files.readAllLines(Path.of("../docs/settings.md")))
        .filteredOn(line -> line.startsWith("| `"))
        .containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void aProgramReadsTypedSettingsAndCounters() {
    Layout.THREADS.run(
        1,
        each -> each.with(Setting.CORES, 3),
        world -> {
          Map<String, Tools.Setting> settings = world.session().settings();
          assertThat(settings.get("cohort.cores").value()).isEqualTo(3L);
          assertThat(settings.get("cohort.check").value()).isEqualTo(false);
          assertThat(settings.get("cohort.hang.delay").defaultValue()).isEqualTo(10.0);
          world.send(Buf.of(new int[5]), 0, 1);
          world.probe(0, 1);
          world.irecv(Buf.EMPTY, 0, 2);
          Map<String, Tools.Counter> counters = world.session().counters();
          assertThat(counters.get("unexpected.messages").value()).isEqualTo(1);
          assertThat(counters.get("unexpected.bytes").value()).isEqualTo(20);
          assertThat(counters.get("receives.posted").value()).isEqualTo(1);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "cohort.transprot, cohort.transport",
    "cohort.hangDelay, cohort.hang.delay",
    "COHORT_CHEKC, COHORT_CHECK",
    "COHORT_SHAREDMEMORY, COHORT_SHARED_MEMORY",
    "COHORT_TIMEOUT, COHORT_HOST_TIMEOUT"
  })
  void aMisspeltSettingSuggestsTheRightOne(String typed, String meant) {
    assertThatThrownBy(() -> Spelling.check(typed))
        .hasMessageContaining(typed + " is not a setting; did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "two", "3000000000", "18446744073709551615"})
  void aBadNumberIsRefusedByName(String cores) {
    assertThatThrownBy(
            () -> Layout.THREADS.run(1, each -> each.with(Setting.CORES, cores), Comm::barrier))
        .hasMessageContainingAll("cohort.cores", cores, "but must be");
  }

  @Test
  void otherNamesAreLeftAloneAndAJobChecksItsOwn() {
    List.of("COHORT_JOB_TICKET", "COHORT_HOME", "COHORT_ID", "COHORT_", "cohort.target", "PATH")
        .forEach(Spelling::check);
    System.setProperty("cohort.profil", "true");
    try {
      assertThatThrownBy(() -> Mpi.runThreads(1, Comm::barrier))
          .hasMessageContaining("cohort.profile?");
    } finally {
      System.clearProperty("cohort.profil");
    }
  }
}
