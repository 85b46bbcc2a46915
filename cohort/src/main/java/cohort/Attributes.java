package cohort;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one {@link Attributed} object. Thread-safe. Callbacks run with no lock held, so
 * they may communicate and use attributes themselves.
 */
public final class Attributes {
  private record Entry<T>(AttributeKey<T> key, T value) {
    void copy(Attributed owner, Attributed duplicate) {
      key.copy(owner, value).ifPresent(copy -> duplicate.setAttribute(key, copy));
    }

    void delete(Attributed owner) {
      key.delete(owner, value);
    }
  }

  /** Oldest first. An object has few, so a list is the smallest and quickest store. */
  private final List<Entry<?>> entries = new ArrayList<>();

  /** An empty store. */
  public Attributes() {}

  /**
   * Gives a new duplicate of {@code owner} what the keys' copy callbacks return. If one throws, the
   * copies made so far are deleted.
   */
  public void copyTo(Attributed owner, Attributed duplicate) {
    try {
      for (Entry<?> entry : snapshot()) {
        entry.copy(owner, duplicate);
      }
    } catch (RuntimeException e) {
      throw duplicate.attributes().deleteEach(duplicate, e).orElse(e);
    }
  }

  /**
   * Deletes every value, newest first, as freeing {@code owner} must. If callbacks throw, the
   * others still run, and the first exception is rethrown.
   */
  public void clear(Attributed owner) {
    Optional<RuntimeException> failure = deleteEach(owner, null);
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  private Optional<RuntimeException> deleteEach(
      Attributed owner, @Nullable RuntimeException first) {
    for (Entry<?> entry = takeNewest(); entry != null; entry = takeNewest()) {
      try {
        entry.delete(owner);
      } catch (RuntimeException e) {
        if (first == null) {
          first = e;
        } else if (!first.equals(e)) {
          first.addSuppressed(e);
        }
      }
    }
    return Optional.ofNullable(first);
  }

  @SuppressWarnings("unchecked") // An entry's value has the type of its key.
  synchronized <T> Optional<T> get(AttributeKey<T> key) {
    int index = indexOf(key);
    return index < 0 ? Optional.empty() : Optional.of((T) entries.get(index).value);
  }

  <T> void set(Attributed owner, AttributeKey<T> key, @Nullable T value) {
    if (value == null) {
      throw new MpiException(
          ErrorClass.ARG, "setAttribute: the value for " + key + " is null; use deleteAttribute");
    }
    while (!addIfAbsent(new Entry<>(key, value))) {
      delete(owner, key);
    }
  }

  void delete(Attributed owner, AttributeKey<?> key) {
    Entry<?> entry = take(key);
    if (entry != null) {
      try {
        entry.delete(owner);
      } catch (RuntimeException e) {
        addIfAbsent(entry);
        throw e;
      }
    }
  }

  private synchronized List<Entry<?>> snapshot() {
    return List.copyOf(entries);
  }

  private synchronized boolean addIfAbsent(Entry<?> entry) {
    return indexOf(entry.key) < 0 && entries.add(entry);
  }

  private synchronized @Nullable Entry<?> take(AttributeKey<?> key) {
    int index = indexOf(key);
    return index < 0 ? null : entries.remove(index);
  }

  private synchronized @Nullable Entry<?> takeNewest() {
    return entries.isEmpty() ? null : entries.removeLast();
  }

  private int indexOf(@Nullable AttributeKey<?> key) {
    if (key == null) {
      throw new MpiException(ErrorClass.KEYVAL, "the attribute key is null");
    }
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).key == key) {
        return i;
      }
    }
    return -1;
  }
}
