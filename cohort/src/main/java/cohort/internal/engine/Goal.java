package cohort.internal.engine;

import org.jspecify.annotations.Nullable;

/** Something that a thread can wait for. */
abstract class Goal {
  /** Safe to call without a lock. */
  abstract boolean isReached();

  /** How long a sleep may last without a look at the goal. */
  long longestNap() {
    return Long.MAX_VALUE;
  }

  /** The longer wait that this one is a part of, if any. */
  @Nullable Vigil vigil() {
    return null;
  }

  /** The endpoints that must make progress for it. */
  abstract Endpoint[] endpoints();

  /** Names the thread to unpark when the goal may be reached, or none. Holds no lock. */
  abstract void watch(@Nullable Thread thread);
}
