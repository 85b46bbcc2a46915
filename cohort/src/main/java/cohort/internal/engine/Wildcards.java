package cohort.internal.engine;

/**
 * The four patterns of a receive's envelope: bit 0 for any tag, and bit 1 for any source. Both
 * wildcards are -1, so a pattern's mask turns a message's envelope into the receive's.
 */
final class Wildcards {
  static final int PATTERNS = 4;

  private Wildcards() {}

  static int pattern(long wanted) {
    return (int) ((wanted >>> 31 & 1) | (wanted >>> 62 & 2));
  }

  static long mask(int pattern) {
    return Protocol.envelope(-(pattern >> 1), -(pattern & 1));
  }

  static boolean matches(long wanted, long envelope) {
    return wanted == envelope || wanted == (envelope | mask(pattern(wanted)));
  }
}
