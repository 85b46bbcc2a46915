package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
  /** The JVM passes over a name that matches nothing, so a renamed method would go unnoticed. */
  @Test
  void eachNamesAMethod() throws ClassNotFoundException {
    List<String> hints =
        JvmFlags.forRank(8, 2, false, List.of()).stream()
            .filter(f -> f.contains(",cohort.internal."))
            .toList();
    assertThat(hints).isNotEmpty();
    for (String hint : hints) {
      String[] names = hint.split(",", -1)[1].split("::", -1);
      assertThat(Class.forName(names[0]).getDeclaredMethods())
          .as(hint)
          .extracting(Method::getName)
          .anyMatch(name -> name.matches(names[1].replace("*", ".*")));
    }
  }
}
