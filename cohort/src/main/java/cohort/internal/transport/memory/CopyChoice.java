package cohort.internal.transport.memory;

import java.util.Arrays;

/**
 * Chooses how to fill or to empty one peer's chunks, from the time that it takes. It keeps trying
 * the alternatives, because the scheduler or the hypervisor may move either side at any time.
 */
final class CopyChoice {
  enum Method {
    /** The JVM's copy into a few hot chunks: best when the two cores share a cache. */
    DIRECT,
    /** The C library's copy, which can overwrite whole lines without first fetching them. */
    LIBC,
    /** The JVM's copy into chunks that the reader's cache dropped long ago. */
    WIDE
  }

  /** Shorter copies say too little to be timed. */
  static final int LEAST_BYTES = 8 << 10;

  private static final int SAMPLES = 7;

  /** Chunks that pass before a new method is timed, until it writes the chunks it will reuse. */
  private static final int SETTLING = 10;

  private static final int FIRST_INTERVAL = 256;
  private static final int LONGEST_INTERVAL = 4096;

  /** Where no core is spare, a first trial costs as much in linking and compiling as these. */
  private static final int CROWDED_DELAY = 16_384;

  /** Faster than this, per KiB, the wide method cannot win enough to be worth its memory. */
  private static final long SLOW_NANOS = 90;

  private final boolean libcAllowed;
  private final boolean wideAllowed;
  private final long[] samples = new long[SAMPLES];
  private Method best = Method.DIRECT;
  private Method current = Method.DIRECT;
  private Method lastRival = Method.DIRECT;
  private long bestCost;
  private int interval = FIRST_INTERVAL;
  private int untimed;
  private int sampled;
  private boolean widened;

  CopyChoice(boolean libcAllowed, boolean wideAllowed, boolean crowded) {
    untimed = crowded ? CROWDED_DELAY : FIRST_INTERVAL;
    this.libcAllowed = libcAllowed;
    this.wideAllowed = wideAllowed;
  }

  Method method() {
    return current;
  }

  /** Call once a chunk. If it returns true, time that chunk and {@link #record} it. */
  boolean wantsSample() {
    if (untimed == 0) {
      return true;
    }
    untimed--;
    return false;
  }

  void record(long nanos, int bytes) {
    samples[sampled++] = nanos * 1024 / bytes;
    if (sampled == SAMPLES) {
      sampled = 0;
      Arrays.sort(samples);
      conclude(samples[SAMPLES / 2]);
    }
  }

  private void conclude(long cost) {
    if (current == best) {
      bestCost = cost;
      current = nextRival();
      if (current == best) {
        interval = Math.min(LONGEST_INTERVAL, 2 * interval);
      }
    } else if (cost < bestCost - bestCost / 8) {
      best = current;
      interval = FIRST_INTERVAL;
    } else {
      current = best;
      interval = Math.min(LONGEST_INTERVAL, 2 * interval);
    }
    untimed = current == best ? interval : SETTLING;
    if (current == Method.WIDE && !widened) {
      // The first lap pays for page faults.
      widened = true;
      untimed += ChunkStock.WIDE;
    }
  }

  private Method nextRival() {
    for (int i = 0; i < 3; i++) {
      lastRival =
          switch (lastRival) {
            case DIRECT -> Method.LIBC;
            case LIBC -> Method.WIDE;
            case WIDE -> Method.DIRECT;
          };
      if (lastRival != best && isWorthTrying(lastRival)) {
        return lastRival;
      }
    }
    return best;
  }

  private boolean isWorthTrying(Method method) {
    return switch (method) {
      case DIRECT -> true;
      case LIBC -> libcAllowed;
      case WIDE -> wideAllowed && bestCost > SLOW_NANOS && interval == LONGEST_INTERVAL;
    };
  }
}
