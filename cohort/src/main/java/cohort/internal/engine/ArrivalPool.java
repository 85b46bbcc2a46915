package cohort.internal.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Reuses arrivals with their storage, by size class, so that early messages make no garbage. */
final class ArrivalPool {
  private static final int LEAST_SHIFT = 5;
  private static final int ARRIVAL_BYTES = 160;
  private static final long MOST_KEPT_BYTES = 8 << 20;

  private final List<ArrayDeque<Arrival>> bySizeClass = new ArrayList<>();
  private long keptBytes;

  /** An arrival with storage for this many bytes. */
  Arrival take(int bytes) {
    int sizeClass = sizeClass(bytes);
    Arrival arrival = kept(sizeClass).pollLast();
    if (arrival != null) {
      keptBytes -= ARRIVAL_BYTES + arrival.bytes.length;
      return arrival;
    }
    arrival = new Arrival();
    if (sizeClass > 0) {
      arrival.bytes = new byte[1 << (sizeClass - 1 + LEAST_SHIFT)];
    }
    return arrival;
  }

  void give(Arrival arrival) {
    if (keptBytes < MOST_KEPT_BYTES) {
      keptBytes += ARRIVAL_BYTES + arrival.bytes.length;
      kept(sizeClass(arrival.bytes.length)).addLast(arrival);
    }
  }

  private ArrayDeque<Arrival> kept(int sizeClass) {
    while (bySizeClass.size() <= sizeClass) {
      bySizeClass.add(new ArrayDeque<>(2));
    }
    return bySizeClass.get(sizeClass);
  }

  private static int sizeClass(int bytes) {
    return bytes == 0 ? 0 : 33 - Integer.numberOfLeadingZeros((bytes - 1) >> LEAST_SHIFT);
  }
}
