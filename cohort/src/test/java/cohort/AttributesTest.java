package cohort;

import static cohort.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AttributesTest {
  private final Datatype type = Datatype.INT.dup();
  private final List<String> deleted = new ArrayList<>();

  private AttributeKey<String> logged() {
    return AttributeKey.<String>of("logged").onDelete((_, value) -> deleted.add(value));
  }

  @Test
  void replacingDeletingAndFreeingRunTheCallback() {
    AttributeKey<String> first = logged();
    type.setAttribute(first, "replaced");
    type.setAttribute(first, "deleted");
    assertThat(type.attribute(first)).hasValue("deleted");
    type.deleteAttribute(first);
    assertThat(type.attribute(first)).isEmpty();
    type.setAttribute(first, "older");
    type.setAttribute(logged(), "newer");
    type.free();
    assertThat(deleted).containsExactly("replaced", "deleted", "newer", "older");
    assertRefused(ErrorClass.TYPE, "predefined", Datatype.INT::free);
    assertRefused(ErrorClass.ARG, "null", () -> type.setAttribute(first, null));
  }

  @Test
  void dupCopiesWhatTheKeysPassOn() {
    AttributeKey<String> kept = logged();
    AttributeKey<String> shared = logged().inherited();
    AttributeKey<Integer> depth =
        AttributeKey.<Integer>of("depth").onCopy((_, n) -> Optional.of(n + 1));
    type.setAttribute(kept, "a");
    type.setAttribute(shared, "b");
    type.setAttribute(depth, 1);
    Datatype copy = type.dup();
    assertThat(copy.attribute(kept)).isEmpty();
    assertThat(copy.attribute(shared)).hasValue("b");
    assertThat(copy.attribute(depth)).hasValue(2);
  }

  @Test
  void aFailingCallbackLosesNothing() {
    AttributeKey<String> failing =
        AttributeKey.<String>of("failing")
            .onCopy(
                (_, _) -> {
                  throw new IllegalStateException("copy");
                })
            .onDelete(
                (_, _) -> {
                  throw new IllegalStateException("delete");
                });
    type.setAttribute(logged().onCopy((_, _) -> Optional.of("copy")), "original");
    type.setAttribute(failing, "stays");
    assertThatIllegalStateException().isThrownBy(type::dup).withMessage("copy");
    assertThatIllegalStateException().isThrownBy(() -> type.deleteAttribute(failing));
    assertThat(type.attribute(failing)).hasValue("stays");
    assertThatIllegalStateException().isThrownBy(type::free).withMessage("delete");
    assertThat(deleted).containsExactly("copy", "original");
  }
}
