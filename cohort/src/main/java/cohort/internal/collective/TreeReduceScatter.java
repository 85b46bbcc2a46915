package cohort.internal.collective;

/**
 * Reduces on one rank and scatters from there: 2 (p - 1) messages in all. Wins for short data on a
 * crowded host, or where rank order rules out halving.
 */
final class TreeReduceScatter {
  private TreeReduceScatter() {}

  static void write(Team team, Region[] in, Region out) {
    Region[] sums = team.me == 0 ? team.scratch(Region.sizes(in)) : Region.NONE;
    TreeReduce.write(
        team,
        Region.join(in),
        team.me == 0 ? Region.join(sums) : Region.EMPTY,
        0,
        team.crowded ? Tree.WIDE : 2);
    FlatScatter.write(team, sums, out, 0);
  }
}
