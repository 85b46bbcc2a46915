package cohort;

import java.util.Optional;

/** An object on which values can be cached under typed keys. */
public interface Attributed {
  /** The store behind the other methods, for implementations of this interface. */
  Attributes attributes();

  /** The value under a key ({@code MPI_Comm_get_attr} and its kin). */
  default <T> Optional<T> attribute(AttributeKey<T> key) {
    return attributes().get(key);
  }

  /** Stores a value, after deleting any earlier one ({@code MPI_Comm_set_attr} and its kin). */
  default <T> void setAttribute(AttributeKey<T> key, T value) {
    attributes().set(this, key, value);
  }

  /**
   * Removes the value, if any, and runs the key's delete callback ({@code MPI_Comm_delete_attr} and
   * its kin). If the callback throws, the value stays.
   */
  default void deleteAttribute(AttributeKey<?> key) {
    attributes().delete(this, key);
  }
}
