package cohort.internal.io;

import cohort.FileCounters;
import java.util.concurrent.atomic.LongAdder;

/** The running totals behind {@link FileCounters}. Thread-safe. */
final class Counters {
  final LongAdder read = new LongAdder();
  final LongAdder written = new LongAdder();
  final LongAdder exchanged = new LongAdder();
  final LongAdder calls = new LongAdder();

  FileCounters snapshot() {
    return new FileCounters(read.sum(), written.sum(), exchanged.sum(), calls.sum());
  }
}
