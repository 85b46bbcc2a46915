package cohort.internal.collective;

/**
 * A reduce-scatter and then a gather (Rabenseifner): no rank moves more than 2 n bytes, and all
 * share the arithmetic. Wins for long data.
 */
final class SplitReduce {
  private SplitReduce() {}

  static void write(Team team, Region in, Region out, int root) {
    Region[] blocks = team.share(team.cuttableCopy(in));
    Region dense = team.me == root ? team.cuttable(out) : Region.EMPTY;
    Region[] results = team.me == root ? team.share(dense) : Region.NONE;
    Region own = team.me == root ? results[root] : team.scratch(blocks[team.me].bytes());
    team.algorithms.reduceScatter(team, blocks, own);
    FlatGather.write(team, own, results, root);
    if (team.me == root) {
      team.copy(dense, out);
    }
  }
}
