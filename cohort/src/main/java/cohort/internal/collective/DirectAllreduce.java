package cohort.internal.collective;

/**
 * Each rank sends its data to every other, and all combine it in the same order: one round of p - 1
 * messages. Wins for short data and a few ranks.
 */
final class DirectAllreduce {
  private DirectAllreduce() {}

  static void write(Team team, Region in, Region out) {
    Region[] operands = team.scratch(team.size, in.bytes());
    DirectAllgather.exchange(team, in, operands);
    Region spare = operands[team.me];
    operands[team.me] = in;
    Fold.landed(team, operands, spare, out);
  }
}
