package cohort.internal.collective;

/**
 * Reduces within each host, reduce-scatters among the leaders and scatters, so only one rank of a
 * host uses the network.
 */
final class HostReduceScatter {
  private HostReduceScatter() {}

  static void write(Team team, Region[] in, Region out) {
    Levels levels = new Levels(team, 0, !team.isCommutative());
    Region[] sums = levels.leads ? team.scratch(Region.sizes(in)) : Region.NONE;
    team.algorithms.reduce(
        levels.local, Region.join(in), levels.leads ? Region.join(sums) : Region.EMPTY, 0);
    Region[] results = Region.NONE;
    if (levels.leads) {
      Region[] ordered = levels.inHostOrder(sums);
      Region[] blocks = team.adjacent(ordered);
      team.copy(ordered, blocks);
      results = team.scratch(Region.sizes(levels.ofThisHost(blocks)));
      team.algorithms.reduceScatter(levels.leaders, levels.perHost(blocks), Region.join(results));
    }
    FlatScatter.write(levels.local, results, out, 0);
  }
}
