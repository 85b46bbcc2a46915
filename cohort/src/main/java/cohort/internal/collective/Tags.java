package cohort.internal.collective;

import cohort.internal.engine.Context;

/**
 * The tags that keep a communicator's collectives apart. Ranks agree on them, since they make their
 * calls in the same order.
 *
 * <pre>
 * bit 30       bit 29                                  bits 28 to 0
 * persistent   within one group of an intercommunicator   the number of the call
 * </pre>
 */
final class Tags {
  /** Both groups have a rank 0, so their messages need telling apart. */
  static final int WITHIN_GROUP = 1 << 29;

  private static final int PERSISTENT = 1 << 30;
  private static final int NUMBER = WITHIN_GROUP - 1;

  private static final int QUARTER = NUMBER >> 2;
  private static final int NEVER = Integer.MAX_VALUE;

  private Tags() {}

  static int next(Context context) {
    int tag = context.collectives++ & NUMBER;
    if ((tag & QUARTER) == QUARTER) {
      // An abandoned tag must be forgotten before it comes round again.
      context.abandonCollective(NEVER);
    }
    return tag;
  }

  static int nextPersistent(Context context) {
    return PERSISTENT | (context.persistentCollectives++ & NUMBER);
  }
}
