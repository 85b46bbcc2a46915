package cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.function.Executable;

/** The assertion that a call fails with a given class and names its cause. */
final class Refusals {
  private Refusals() {}

  static void assertRefused(ErrorClass errorClass, String text, Executable call) {
    MpiException thrown = assertThrows(MpiException.class, call);
    assertThat(thrown).hasMessageContaining(text);
    assertThat(thrown.errorClass()).isEqualTo(errorClass);
  }
}
