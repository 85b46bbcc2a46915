package cohort.internal.rma;

/**
 * The ways to hold a lock word, after Gray et al., "Granularity of Locks" (1975), and the layout of
 * that word. A part's word has no intentions: it counts READERs where the window's counts SHARED,
 * and its lowest byte is the SOLE holder's.
 *
 * <pre>
 * 63     62..59              58          57..41   40..24             23..0
 * gate   a bar for each mode EXCLUSIVE   SHARED   INTEND_EXCLUSIVE   INTEND_SHARED
 * </pre>
 *
 * <p>Each mode's field counts its holders, and takes no more once its top bit is set. One waiter at
 * a time keeps the word's gate, and only the keeper sets bars.
 */
enum LockMode {
  INTEND_SHARED(0, 0, 24),
  INTEND_EXCLUSIVE(1, 24, 17),
  SHARED(2, 41, 17),
  EXCLUSIVE(3, 58, 1),
  SOLE(3, 0, 1),
  READER(2, 41, 17);

  static final long GATE = 1L << 63;

  /** So many ranks can all hold a shared lock-all. */
  static final int MOST_RANKS = 1 << 16;

  private static final int FIRST_BAR = 59;

  /** What one holder adds to the word. */
  final long unit;

  final long field;

  /** Holds back newcomers in this mode. */
  final long bar;

  private final long full;

  LockMode(int index, int shift, int width) {
    unit = 1L << shift;
    field = ((1L << width) - 1) << shift;
    full = 1L << (shift + width - 1);
    bar = 1L << (FIRST_BAR + index);
  }

  // These are fields, worked out once, because every lock reads them.
  @SuppressWarnings("ImmutableEnumChecker")
  private long conflicts;

  @SuppressWarnings("ImmutableEnumChecker")
  private long bars;

  static {
    exclude(INTEND_SHARED, EXCLUSIVE);
    exclude(INTEND_EXCLUSIVE, EXCLUSIVE);
    exclude(INTEND_EXCLUSIVE, SHARED);
    exclude(SHARED, EXCLUSIVE);
    exclude(EXCLUSIVE, EXCLUSIVE);
    exclude(SOLE, SOLE);
    exclude(SOLE, READER);
  }

  private static void exclude(LockMode one, LockMode other) {
    one.conflicts |= other.field;
    one.bars |= other.bar;
    other.conflicts |= one.field;
    other.bars |= one.bar;
  }

  /** The bits that keep a request in this mode out. A gate's keeper ignores its own bars. */
  long obstacles(boolean keepsGate) {
    return conflicts | full | (keepsGate ? 0 : bar);
  }

  /** The bars against the modes that conflict with this one. */
  long bars() {
    return bars;
  }

  /** How a SHARED or EXCLUSIVE lock on one part holds that part's word. */
  LockMode onPart() {
    return this == SHARED ? READER : SOLE;
  }

  /** How a lock on one part announces itself on the window's word. */
  LockMode intention() {
    return this == SHARED ? INTEND_SHARED : INTEND_EXCLUSIVE;
  }
}
