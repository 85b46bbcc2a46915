package cohort.internal.comm;

import cohort.Info;
import cohort.MpiException;
import java.util.List;
import java.util.Optional;

/** The hints that a communicator keeps. Cohort's matching is as quick without the assertions. */
final class Hints {
  static final String RESOURCE_TYPE = "mpi_hw_resource_type";
  static final String PROCESS_SET = "mpi_pset_name";
  static final Info MEMORY_KINDS = Info.of("mpi_memory_alloc_kinds", "mpi,system");

  private static final String ASSERTED_KINDS = "mpi_assert_memory_alloc_kinds";
  private static final List<String> ASSERTIONS =
      List.of(
          "mpi_assert_no_any_tag",
          "mpi_assert_no_any_source",
          "mpi_assert_exact_length",
          "mpi_assert_allow_overtaking",
          "mpi_assert_strict_persistent_collective_ordering");

  private Hints() {}

  /** Those of the given hints that are known, in their plain spelling. */
  static Info known(Checks checks, Info given) {
    Optional<String> kinds = checks.present("the info", given).get(ASSERTED_KINDS);
    Info known = kinds.isPresent() ? Info.of(ASSERTED_KINDS, kinds.get()) : Info.EMPTY;
    try {
      for (String key : ASSERTIONS) {
        if (given.get(key).isPresent()) {
          known = known.with(key, Boolean.toString(given.flag(key, false)));
        }
      }
    } catch (MpiException e) {
      throw checks.error(e.errorClass(), String.valueOf(e.getMessage()));
    }
    return known;
  }

  static Info withDefaults(Info set) {
    Info defaults = MEMORY_KINDS;
    for (String key : ASSERTIONS) {
      defaults = defaults.with(key, "false");
    }
    return defaults.with(set.asMap());
  }
}
