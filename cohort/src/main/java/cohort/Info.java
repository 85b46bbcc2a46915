package cohort;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Hints: texts under case-sensitive keys, in the order in which they were added ({@code MPI_Info}).
 * Immutable, so it needs no copying or freeing. A call ignores the keys that it does not know.
 */
public final class Info {
  /** No hints ({@code MPI_INFO_NULL}, {@code MPI_Info_create}). */
  public static final Info EMPTY = new Info(Map.of());

  private final Map<String, String> entries;

  private Info(Map<String, String> entries) {
    this.entries = entries;
  }

  /** One hint. */
  public static Info of(String key, String value) {
    return EMPTY.with(key, value);
  }

  /** The map's entries, in its order. */
  public static Info of(Map<String, String> hints) {
    return EMPTY.with(hints);
  }

  /** These hints with one added or replaced ({@code MPI_Info_set}). */
  public Info with(String key, String value) {
    return with(Collections.singletonMap(key, value));
  }

  /** These hints with the map's added or replaced. */
  public Info with(Map<String, String> hints) {
    Map<String, String> changed = new LinkedHashMap<>(entries);
    for (Map.Entry<String, String> hint : hints.entrySet()) {
      String key = checked("with", hint.getKey());
      if (hint.getValue() == null) {
        throw new MpiException(
            ErrorClass.INFO_VALUE, "Info.with: the value of " + key + " is null");
      }
      changed.put(key, hint.getValue());
    }
    return new Info(changed);
  }

  /** These hints without one, which must be among them ({@code MPI_Info_delete}). */
  public Info without(String key) {
    Map<String, String> changed = new LinkedHashMap<>(entries);
    if (changed.remove(checked("without", key)) == null) {
      throw new MpiException(
          ErrorClass.INFO_NOKEY, "Info.without: " + key + " is not among the keys " + keys());
    }
    return new Info(changed);
  }

  /** The value under a key ({@code MPI_Info_get_string}). */
  public Optional<String> get(String key) {
    return Optional.ofNullable(entries.get(checked("get", key)));
  }

  /**
   * The value, which must be {@code true} or {@code false}; case and outer spaces do not matter.
   */
  public boolean flag(String key, boolean fallback) {
    String value = get(key).map(String::strip).orElse(Boolean.toString(fallback));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw unreadable(key, "true or false", null);
    }
    return Boolean.parseBoolean(value);
  }

  /** The value, which must be a decimal integer; outer spaces do not matter. */
  public OptionalLong number(String key) {
    Optional<String> value = get(key);
    try {
      return value.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(Long.parseLong(value.get().strip()));
    } catch (NumberFormatException e) {
      throw unreadable(key, "a whole number", e);
    }
  }

  /** The keys, in order ({@code MPI_Info_get_nkeys}, {@code MPI_Info_get_nthkey}). */
  public List<String> keys() {
    return List.copyOf(entries.keySet());
  }

  /** An unmodifiable view, in order. */
  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(entries);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Info that && entries.equals(that.entries);
  }

  @Override
  public int hashCode() {
    return entries.hashCode();
  }

  @Override
  public String toString() {
    return entries.toString();
  }

  private MpiException unreadable(String key, String wanted, @Nullable Throwable cause) {
    String message =
        "the hint %s is \"%s\", but must be %s".formatted(key, entries.get(key), wanted);
    return new MpiException(ErrorClass.INFO_VALUE, message, cause);
  }

  private static String checked(String call, @Nullable String key) {
    if (key == null || key.isEmpty()) {
      throw new MpiException(
          ErrorClass.INFO_KEY, "Info." + call + ": the key is " + (key == null ? "null" : "empty"));
    }
    return key;
  }
}
