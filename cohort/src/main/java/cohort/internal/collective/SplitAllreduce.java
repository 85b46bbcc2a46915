package cohort.internal.collective;

/**
 * A reduce-scatter and then an allgather (Rabenseifner): each rank sends under 2 n bytes and does 1
 * / p of the arithmetic. Each block is computed once, so all get the same bits. Wins for long data.
 */
final class SplitAllreduce {
  private SplitAllreduce() {}

  static void write(
      Team team,
      Region in,
      Region out,
      Algorithms.ReduceScatter reduceScatter,
      Algorithms.Allgather allgather) {
    Region input = team.cuttableCopy(in);
    Region output = in.equals(out) ? input : team.cuttable(out);
    Region[] results = team.share(output);
    reduceScatter.write(team, team.share(input), results[team.me]);
    allgather.write(team, results[team.me], results);
    team.copy(output, out);
  }
}
