package cohort.internal.settings;

import java.util.EnumMap;
import java.util.Map;

/** The values of one process's settings. Immutable. */
public final class Settings {
  private final Map<Setting, String> values;

  private Settings(Map<Setting, String> values) {
    this.values = values;
  }

  /** Reads each setting from its system property, or else from its environment variable. */
  public static Settings ofThisJvm() {
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      String value = System.getProperty(setting.property(), System.getenv(setting.variable()));
      if (value != null) {
        values.put(setting, value.strip());
      }
    }
    return new Settings(values);
  }

  public Settings with(Setting setting, Object value) {
    Map<Setting, String> changed = new EnumMap<>(values);
    changed.put(setting, value.toString());
    return new Settings(changed);
  }

  public String text(Setting setting) {
    return values.getOrDefault(setting, setting.fallback());
  }

  public boolean flag(Setting setting) {
    return switch (text(setting)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw refuse(setting, "true or false");
    };
  }

  public long number(Setting setting) {
    try {
      return Long.parseUnsignedLong(text(setting));
    } catch (NumberFormatException e) {
      throw refuse(setting, "a whole number, 0 or more");
    }
  }

  /** The error for a value that is not what the setting takes. */
  public IllegalArgumentException refuse(Setting setting, String expected) {
    return new IllegalArgumentException(
        "%s (%s) is \"%s\", but must be %s"
            .formatted(setting.property(), setting.variable(), text(setting), expected));
  }
}
