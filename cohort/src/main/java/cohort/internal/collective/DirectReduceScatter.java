package cohort.internal.collective;

/**
 * Each block goes straight to the rank that combines it: p - 1 messages, under n bytes, and one
 * round. Wins on one host up to a few dozen ranks, and keeps rank order.
 */
final class DirectReduceScatter {
  private DirectReduceScatter() {}

  static void write(Team team, Region[] in, Region out) {
    Fold.fromAll(team, in[team.me], out, in);
  }
}
