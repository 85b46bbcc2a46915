package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/**
 * What a predefined operation takes as one operand: a primitive, or a value with an index.
 *
 * @param index null unless this is a pair for minloc and maxloc
 */
public record Basis(Primitive value, @Nullable Primitive index) {
  /** Its packed size in bytes. */
  public int size() {
    return value.size + (index == null ? 0 : index.size);
  }

  /** As {@code equals}, which in a record costs a bootstrap at start-up. */
  public boolean matches(@Nullable Basis other) {
    return other != null && value == other.value && index == other.index;
  }
}
