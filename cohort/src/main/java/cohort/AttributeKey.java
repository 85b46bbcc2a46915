package cohort;

import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * The key under which a library caches a value on communicators, windows or datatypes ({@code
 * MPI_Comm_create_keyval} and its kin). Keys are immutable, equal only to themselves, and need no
 * freeing.
 *
 * @param <T> the type of the value
 */
public final class AttributeKey<T> {
  private final String name;
  private final BiFunction<Attributed, T, Optional<T>> copier;
  private final BiConsumer<Attributed, T> deleter;

  private AttributeKey(
      String name,
      BiFunction<Attributed, T, Optional<T>> copier,
      BiConsumer<Attributed, T> deleter) {
    this.name = Objects.requireNonNull(name, "name");
    this.copier = Objects.requireNonNull(copier, "copier");
    this.deleter = Objects.requireNonNull(deleter, "deleter");
  }

  /** A new key, whose values {@code dup} does not copy. The name serves only in messages. */
  public static <T> AttributeKey<T> of(String name) {
    return new AttributeKey<>(name, (_, _) -> Optional.empty(), (_, _) -> {});
  }

  /**
   * A new key like this one, whose values {@code dup} passes through a callback. It gets the
   * original object and its value, and returns the duplicate's value, or empty for none.
   */
  public AttributeKey<T> onCopy(BiFunction<Attributed, T, Optional<T>> copier) {
    return new AttributeKey<>(name, copier, deleter);
  }

  /** A new key like this one, whose values a duplicate shares ({@code MPI_COMM_DUP_FN}). */
  public AttributeKey<T> inherited() {
    return onCopy((_, value) -> Optional.of(value));
  }

  /**
   * A new key like this one, with a callback for when a value is deleted or replaced, or its object
   * is freed.
   */
  public AttributeKey<T> onDelete(BiConsumer<Attributed, T> deleter) {
    return new AttributeKey<>(name, copier, deleter);
  }

  Optional<T> copy(Attributed owner, T value) {
    return copier.apply(owner, value);
  }

  void delete(Attributed owner, T value) {
    deleter.accept(owner, value);
  }

  @Override
  public String toString() {
    return name;
  }
}
