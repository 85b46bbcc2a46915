package mpi;

import cohort.ErrorClass;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Processes in rank order. Every call is local. */
public final class Group implements Freeable {
  private cohort.@Nullable Group core;

  Group(cohort.Group core) {
    this.core = core;
  }

  static cohort.Group core(@Nullable Group group) {
    return Errors.live(group == null ? null : group.core, ErrorClass.GROUP, "the group");
  }

  private static Group derive(Group from, UnaryOperator<cohort.Group> constructor)
      throws MPIException {
    return Errors.call(() -> new Group(constructor.apply(core(from))));
  }

  /** The number of members ({@code MPI_Group_size}). */
  public int getSize() throws MPIException {
    return Errors.call(() -> core(this).size());
  }

  /** This process's rank, or {@link MPI#UNDEFINED} ({@code MPI_Group_rank}). */
  public int getRank() throws MPIException {
    return Errors.call(() -> core(this).rank());
  }

  /** The second group's ranks for some of the first's ({@code MPI_Group_translate_ranks}). */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    return Errors.call(() -> core(group1).translateRanks(ranks1, core(group2)));
  }

  /** {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL} ({@code MPI_Group_compare}). */
  public static int compare(Group group1, Group group2) throws MPIException {
    return Errors.call(() -> Numbers.of(core(group1).compare(core(group2))));
  }

  /** The first's members, then the second's others ({@code MPI_Group_union}). */
  public static Group union(Group group1, Group group2) throws MPIException {
    return derive(group1, first -> first.union(core(group2)));
  }

  /** The first's members that the second has ({@code MPI_Group_intersection}). */
  public static Group intersection(Group group1, Group group2) throws MPIException {
    return derive(group1, first -> first.intersection(core(group2)));
  }

  /** The first's members that the second lacks ({@code MPI_Group_difference}). */
  public static Group difference(Group group1, Group group2) throws MPIException {
    return derive(group1, first -> first.difference(core(group2)));
  }

  /** The members with these ranks, in the order given ({@code MPI_Group_incl}). */
  public Group incl(int[] ranks) throws MPIException {
    return derive(this, group -> group.incl(ranks));
  }

  /** The members with other ranks than these ({@code MPI_Group_excl}). */
  public Group excl(int[] ranks) throws MPIException {
    return derive(this, group -> group.excl(ranks));
  }

  /**
   * As {@link #incl}, with rows of first rank, last rank and stride ({@code MPI_Group_range_incl}).
   */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return derive(this, group -> group.rangeIncl(rangesOf(ranges)));
  }

  /**
   * As {@link #excl}, with rows of first rank, last rank and stride ({@code MPI_Group_range_excl}).
   */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return derive(this, group -> group.rangeExcl(rangesOf(ranges)));
  }

  private static cohort.Group.Range[] rangesOf(int[][] rows) {
    var ranges = new cohort.Group.Range[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int[] row = Numbers.first(rows[i], 3, "a range");
      ranges[i] = new cohort.Group.Range(row[0], row[1], row[2]);
    }
    return ranges;
  }

  /** Leaves {@link MPI#GROUP_EMPTY} usable ({@code MPI_Group_free}). */
  @Override
  public void free() throws MPIException {
    if (!equals(MPI.GROUP_EMPTY)) {
      core = null;
    }
  }

  /** Whether this is freed. */
  public boolean isNull() {
    return core == null;
  }
}
