package cohort.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.ErrorClass;
import cohort.MpiException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions about MPI errors. */
public final class Errors {
  private Errors() {}

  /** Checks that the call throws with this class, and with each of the words in its message. */
  public static void assertFails(ErrorClass expected, ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            MpiException.class, e -> assertThat(e.errorClass()).as("%s", e).isEqualTo(expected))
        .hasMessageContainingAll(words.length == 0 ? new String[] {""} : words);
  }
}
