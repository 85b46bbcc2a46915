package cohort.internal.spawn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Command;
import cohort.internal.job.launch.JobPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlansTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2:10:2,7 | 8 | 5 | 4",
        "2:10:2,7 | 8 | 7 | 7",
        "2:10:2,7 | 8 | 99 | 8",
        "10 : 1 : -3 , -5 | 9 | 6 | 4",
        "0:4 | 4 | -1 | 1",
        "3,5 | 9 | 1 | 3"
      })
  void softTakesTheMostThatFit(String soft, int asked, int free, int started) {
    assertThat(Plans.softCount(soft, asked, free)).isEqualTo(started);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "soft | 1:x | whole numbers",
        "soft | 1:4:0 | ranges",
        "soft | 9 | allows no count",
        "host | -oProxyCommand | slots",
        "host | a:0 | slots",
        "env | COLOUR | NAME=VALUE"
      })
  void aBadHintIsNamed(String hint, String value, String remedy) {
    assertThatThrownBy(
            () ->
                Plans.of(
                    Command.ofWords("true").times(4).with(hint, value), ClassPaths.library(), 8, 8))
        .hasMessageContainingAll(hint, value, remedy);
  }

  @Test
  void hostsAreFilledInTurn() {
    assertThat(Plans.places("a:2, b", 5))
        .extracting(JobPlan.Place::host)
        .containsExactly("a", "a", "b", "a", "a");
    assertThatThrownBy(() -> Plans.places("a", 1 << 20)).hasMessageContaining("limit of 4096");
  }
}
