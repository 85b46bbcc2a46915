package mpi;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Processes in rank order. Every call is local. */
public class Group {
  final cohort.Group core;

  Group(cohort.Group core) {
    this.core = core;
  }

  /** The number of members ({@code MPI_Group_size}). */
  public int Size() {
    return core.size();
  }

  /** This process's rank, or {@link MPI#UNDEFINED} ({@code MPI_Group_rank}). */
  public int Rank() {
    return Numbers.defined(core.rank());
  }

  /**
   * The same members' ranks in the second group, or {@link MPI#UNDEFINED} ({@code
   * MPI_Group_translate_ranks}).
   */
  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2) {
    int[] ranks =
        MPIException.get(
            () ->
                group1.core.translateRanks(
                    IntStream.of(ranks1).map(Numbers::peer).toArray(), group2.core));
    return IntStream.of(ranks).map(rank -> Math.max(rank, MPI.UNDEFINED)).toArray();
  }

  /** How alike two groups are ({@code MPI_Group_compare}). */
  public static int Compare(Group group1, Group group2) {
    return Numbers.of(group1.core.compare(group2.core));
  }

  /** The members of either ({@code MPI_Group_union}). */
  public static Group Union(Group group1, Group group2) {
    return new Group(group1.core.union(group2.core));
  }

  /** The members of both ({@code MPI_Group_intersection}). */
  public static Group Intersection(Group group1, Group group2) {
    return new Group(group1.core.intersection(group2.core));
  }

  /** The members of the first alone ({@code MPI_Group_difference}). */
  public static Group Difference(Group group1, Group group2) {
    return new Group(group1.core.difference(group2.core));
  }

  /** The members with these ranks ({@code MPI_Group_incl}). */
  public Group Incl(int[] ranks) {
    return MPIException.get(() -> new Group(core.incl(ranks)));
  }

  /** As {@link #Incl}, by first rank, last rank and stride ({@code MPI_Group_range_incl}). */
  public Group Range_incl(int[][] ranges) {
    return MPIException.get(() -> new Group(core.rangeIncl(ranges(ranges))));
  }

  /** All but these ranks ({@code MPI_Group_excl}). */
  public Group Excl(int[] ranks) {
    return MPIException.get(() -> new Group(core.excl(ranks)));
  }

  /** As {@link #Excl}, by first rank, last rank and stride ({@code MPI_Group_range_excl}). */
  public Group Range_excl(int[][] ranges) {
    return MPIException.get(() -> new Group(core.rangeExcl(ranges(ranges))));
  }

  private static cohort.Group.Range[] ranges(int[][] ranges) {
    return Stream.of(ranges)
        .map(range -> new cohort.Group.Range(range[0], range[1], range[2]))
        .toArray(cohort.Group.Range[]::new);
  }

  /** Does nothing: the collector frees groups. */
  public void free() {}

  /** As {@link #free}. */
  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it. An empty one costs nothing.
  public void finalize() {}
}
