package cohort.internal.collective;

/**
 * Ranks trade and combine everything at doubling distances: log p messages of n bytes each. Both
 * partners put the lower ranks on the left, and so get the same bits. Wins for short data when each
 * rank has a core.
 */
final class DoublingAllreduce {
  private DoublingAllreduce() {}

  static void write(Team team, Region in, Region out) {
    PowerOfTwo game = new PowerOfTwo(team);
    if (game.me < 0) {
      team.send(team.me + 1, in);
      team.receive(team.me + 1, out);
      return;
    }
    Region sofar = in;
    if (game.paired) {
      team.receiveLeft(team.me - 1, in, out);
      sofar = out;
    }
    for (int bit = 1; bit < game.players; bit *= 2) {
      int partner = game.member(game.me ^ bit);
      team.send(partner, sofar);
      if (partner < team.me) {
        team.receiveLeft(partner, sofar, out);
      } else {
        team.receiveRight(partner, sofar, out);
      }
      sofar = out;
    }
    if (game.paired) {
      team.send(team.me - 1, out);
    }
  }
}
