package cohort.internal.collective;

/**
 * Gathers on one rank and broadcasts from there: 2 (p - 1) messages in all, and most ranks wait
 * only once. Wins with many ranks on a crowded host.
 */
final class TreeAllgather {
  private TreeAllgather() {}

  static void write(Team team, Region in, Region[] out) {
    Region[] blocks = team.adjacent(out);
    FlatGather.write(team, in, blocks, 0);
    TreeBcast.write(team, Region.join(blocks), 0, Tree.WIDE);
    team.copy(blocks, out);
  }
}
