package cohort;

/** How alike two groups or two communicators are, closest first. */
public enum Comparison {
  /** The same communicator, or groups with the same members in the same order. */
  IDENT,
  /** Different communicators with the same members in the same order. */
  CONGRUENT,
  /** The same members in another order. */
  SIMILAR,
  /** Different members. */
  UNEQUAL
}
