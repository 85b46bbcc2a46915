package cohort.internal.settings;

import java.util.List;
import java.util.Locale;

/** Refuses names that look like a setting's, but are none. */
public final class Spelling {
  private static final String PROPERTY = "cohort.";
  private static final String VARIABLE = "COHORT_";

  /** What the launcher passes to its processes. */
  private static final String OF_THE_LAUNCHER = "COHORT_JOB_";

  /** Where the build puts its output, and the options of tests. */
  private static final String OF_THE_BUILD = "cohort\\.(target|test\\..*)";

  private Spelling() {}

  /**
   * Every property that starts with {@code cohort.} must be a setting. An environment is shared
   * with other programs, so a variable is refused only if it is close to a setting's.
   */
  public static void check(String name) {
    boolean property = name.startsWith(PROPERTY);
    if (!property && (!name.startsWith(VARIABLE) || name.startsWith(OF_THE_LAUNCHER))) {
      return;
    }
    for (Setting setting : Setting.values()) {
      if (name.equals(property ? setting.property() : setting.variable())) {
        return;
      }
    }
    if (name.matches(OF_THE_BUILD)) {
      return;
    }
    String typed = name.substring(PROPERTY.length()).toLowerCase(Locale.ROOT).replace('_', '.');
    String nearest = "";
    int least = Integer.MAX_VALUE;
    for (Setting setting : Setting.values()) {
      String key = setting.property().substring(PROPERTY.length());
      int distance = List.of(key.split("\\.", -1)).contains(typed) ? 1 : distance(typed, key);
      if (distance < least) {
        least = distance;
        nearest = property ? setting.property() : setting.variable();
      }
    }
    if (property || least <= Math.max(1, typed.length() / 3)) {
      throw new IllegalArgumentException(
          name + " is not a setting; did you mean " + nearest + "? mpirun --info lists them all");
    }
  }

  /** The fewest letters to add, drop, change or swap with the next. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
