package cohort.internal.collective;

/**
 * Each block goes once round a ring and takes in every rank's part: p - 1 messages to one
 * neighbour, and under n bytes. Wins for long data on a network. Commutative operations only.
 */
final class RingReduceScatter {
  private RingReduceScatter() {}

  static void write(Team team, Region[] in, Region out) {
    long longest = 0;
    for (Region block : in) {
      longest = Math.max(longest, block.bytes());
    }
    Region[] turns = team.scratch(2, team.size > 2 ? longest : 0);
    Region passing = in[team.wrap(team.me - 1)];
    for (int round = 1; round < team.size; round++) {
      team.send(team.wrap(team.me + 1), passing);
      Region own = in[team.wrap(team.me - round - 1)];
      passing = round == team.size - 1 ? out : turns[round % 2].slice(0, own.bytes());
      team.receiveLeft(team.wrap(team.me - 1), own, passing);
    }
  }
}
