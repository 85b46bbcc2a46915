package cohort.internal.collective;

/**
 * Reduces up a wide tree and broadcasts down it: 2 (p - 1) messages in all, and a leaf waits only
 * once. Wins for short data on a crowded host.
 */
final class TreeAllreduce {
  private TreeAllreduce() {}

  static void write(Team team, Region in, Region out) {
    TreeReduce.write(team, in, out, 0, Tree.WIDE);
    team.algorithms.bcast(team, out, 0);
  }
}
