package cohort.internal.comm;

import cohort.internal.collective.Neighbors;

/**
 * One rank's view of who neighbours whom. Immutable, so duplicates share it; arrays are not copies.
 */
public sealed interface Topology permits Grid, Graph, DistGraph {
  int[] sources();

  int[] destinations();

  /** The same edges for the collectives, which cache their schedules by this object. */
  Neighbors neighbors();
}
