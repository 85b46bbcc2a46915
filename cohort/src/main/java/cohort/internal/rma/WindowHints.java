package cohort.internal.rma;

import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import java.util.List;

/** The hints that a window keeps. Most are promises, which Cohort is as quick without. */
final class WindowHints {
  static final String NO_LOCKS = "no_locks";
  static final String NONCONTIGUOUS = "alloc_shared_noncontig";
  private static final String ALIGNMENT = "mpi_minimum_memory_alignment";
  private static final List<String> FLAGS =
      List.of(NO_LOCKS, "same_size", "same_disp_unit", NONCONTIGUOUS);

  static final Info DEFAULTS =
      Info.of(NO_LOCKS, "false")
          .with("accumulate_ordering", "rar,raw,war,waw")
          .with("accumulate_ops", "same_op_no_op")
          .with("mpi_accumulate_granularity", "0")
          .with("same_size", "false")
          .with("same_disp_unit", "false")
          .with(NONCONTIGUOUS, "false")
          .with("mpi_memory_alloc_kinds", "mpi,system");

  private WindowHints() {}

  /** The current hints, with the known ones among those given. */
  static Info merge(Info current, Info given) {
    Info merged = current;
    for (String key : given.keys()) {
      if (FLAGS.contains(key)) {
        merged = merged.with(key, Boolean.toString(given.flag(key, false)));
      } else if (key.contains("accumulate_") && current.get(key).isPresent()) {
        merged = merged.with(key, given.get(key).orElseThrow().strip());
      }
    }
    return merged;
  }

  static long alignment(Info hints) {
    long alignment = hints.number(ALIGNMENT).orElse(1);
    if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > Region.PAGE) {
      throw new MpiException(
          ErrorClass.INFO_VALUE,
          "the hint %s is %d, but must be a power of two up to %d"
              .formatted(ALIGNMENT, alignment, Region.PAGE));
    }
    return alignment;
  }
}
