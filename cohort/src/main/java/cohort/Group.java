package cohort;

/**
 * Endpoints in rank order. Immutable, so it needs no freeing, and every call is local. Groups are
 * equal if they have the same members in the same order.
 */
public interface Group {
  /**
   * The ranks {@code first}, {@code first + stride} and so on, as far as {@code last}.
   *
   * @param stride not 0, and negative to count down
   */
  record Range(int first, int last, int stride) {}

  /** The group with no members ({@code MPI_GROUP_EMPTY}). */
  static Group empty() {
    return Mpi.emptyGroup();
  }

  /** The number of members ({@code MPI_Group_size}). */
  int size();

  /** Whether there are no members. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /**
   * The rank here of the endpoint from whose communicator or session this group came, or {@link
   * Comm#UNDEFINED} if that is no member ({@code MPI_Group_rank}).
   */
  int rank();

  /**
   * For each of this group's ranks, the same member's rank in the other group, or {@link
   * Comm#UNDEFINED}. {@link Comm#PROC_NULL} stays as it is ({@code MPI_Group_translate_ranks}).
   */
  int[] translateRanks(int[] ranks, Group other);

  /** Translates all of this group's ranks. */
  int[] translateRanks(Group other);

  /** Never {@link Comparison#CONGRUENT} ({@code MPI_Group_compare}). */
  Comparison compare(Group other);

  /** These members, then the other's that are not among them ({@code MPI_Group_union}). */
  Group union(Group other);

  /** These members that the other has too, in this order ({@code MPI_Group_intersection}). */
  Group intersection(Group other);

  /** These members that the other lacks, in this order ({@code MPI_Group_difference}). */
  Group difference(Group other);

  /** The members with these distinct ranks, in the order given ({@code MPI_Group_incl}). */
  Group incl(int... ranks);

  /** All members but those with these distinct ranks ({@code MPI_Group_excl}). */
  Group excl(int... ranks);

  /** As {@link #incl}, of the ranges' ranks ({@code MPI_Group_range_incl}). */
  Group rangeIncl(Range... ranges);

  /** As {@link #excl}, of the ranges' ranks ({@code MPI_Group_range_excl}). */
  Group rangeExcl(Range... ranges);
}
