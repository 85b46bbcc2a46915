package cohort.internal.collective;

/**
 * Each round a rank gives away half of what it holds (Thakur, Rabenseifner and Gropp): log p
 * messages and under n bytes, or n more if p is no power of two. Wins for many ranks. Commutative
 * operations only.
 */
final class HalvingReduceScatter {
  private HalvingReduceScatter() {}

  static void write(Team team, Region[] in, Region out) {
    PowerOfTwo game = new PowerOfTwo(team);
    if (game.me < 0) {
      team.send(team.me + 1, Region.join(in));
      team.receive(team.me + 1, out);
      return;
    }
    Region[] sums = team.scratch(Region.sizes(in));
    Region[] sofar = in;
    if (game.paired) {
      team.receiveLeft(team.me - 1, Region.join(in), Region.join(sums));
      sofar = sums;
    }
    for (int half = game.players / 2; half > 0; half /= 2) {
      int partner = game.me ^ half;
      team.send(game.member(partner), halfOf(game, partner, half, sofar));
      team.receiveLeft(
          game.member(partner),
          halfOf(game, game.me, half, sofar),
          halfOf(game, game.me, half, sums));
      sofar = sums;
    }
    if (game.paired) {
      team.send(team.me - 1, sums[team.me - 1]);
    }
    team.copy(sums[team.me], out);
  }

  /** The blocks of the {@code width} players that one is among. */
  private static Region halfOf(PowerOfTwo game, int player, int width, Region[] blocks) {
    int first = player & -width;
    return Region.join(blocks, game.firstMember(first), game.firstMember(first + width));
  }
}
