package cohort.internal.settings;

import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;

/** The values of one process's settings. Immutable. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(new EnumMap<>(Setting.class));

  private final Map<Setting, String> values;

  private Settings(Map<Setting, String> values) {
    this.values = values;
  }

  /** Reads each setting from its system property, or else from its environment variable. */
  public static Settings ofThisJvm() {
    for (String name : System.getProperties().stringPropertyNames()) {
      Spelling.check(name);
    }
    for (String name : System.getenv().keySet()) {
      Spelling.check(name);
    }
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
      long value = Long.parseLong(text(setting));
      if (value >= 0) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, like a negative number.
    }
    throw refuse(setting, "a whole number, 0 or more");
  }

  public double decimal(Setting setting) {
    try {
      double value = Double.parseDouble(text(setting));
      if (value >= 0) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, like a negative number.
    }
    throw refuse(setting, "a number, 0 or more");
  }

  /** A Boolean, a Long, a Double or a String: whichever the setting's default is. */
  public Object typed(Setting setting) {
    String fallback = setting.fallback();
    if (fallback.matches("true|false")) {
      return flag(setting);
    } else if (fallback.matches("\\d+")) {
      return number(setting);
    }
    return fallback.matches("\\d+\\.\\d+") ? decimal(setting) : text(setting);
  }

  /** The tools that are asked for, as in "check+trace"; empty if none is. */
  public String tools() {
    StringJoiner tools = new StringJoiner("+");
    if (flag(Setting.CHECK)) {
      tools.add("check");
    }
    if (flag(Setting.PROFILE)) {
      tools.add("profile");
    }
    if (!text(Setting.TRACE).isEmpty()) {
      tools.add("trace");
    }
    return tools.toString();
  }

  /** The error for a value that is not what the setting takes. */
  public IllegalArgumentException refuse(Setting setting, String expected) {
    return new IllegalArgumentException(
        "%s (%s) is \"%s\", but must be %s"
            .formatted(setting.property(), setting.variable(), text(setting), expected));
  }
}
