package cohort.internal.collective;

/**
 * Brings a team down to a power of two: the first ranks pair up, and the upper one of each pair
 * plays for both. Players keep the ranks' order.
 */
final class PowerOfTwo {
  final int players;

  /** This rank's number among the players, or -1 if the next rank plays for it. */
  final int me;

  /** Whether this rank is one of a pair. */
  final boolean paired;

  private final int pairs;

  PowerOfTwo(Team team) {
    players = Integer.highestOneBit(team.size);
    pairs = team.size - players;
    paired = team.me < 2 * pairs;
    me = !paired ? team.me - pairs : team.me % 2 == 1 ? team.me / 2 : -1;
  }

  int member(int player) {
    return firstMember(player + 1) - 1;
  }

  /** The first rank that a player stands for. One past the last player gives the team's size. */
  int firstMember(int player) {
    return player + Math.min(player, pairs);
  }
}
