package cohort.internal.collective;

/**
 * Blocks go round a ring: p - 1 messages from each rank, all to one neighbour, and no byte twice.
 * Wins for long blocks on a network.
 */
final class RingAllgather {
  private RingAllgather() {}

  static void write(Team team, Region in, Region[] out) {
    team.copy(in, out[team.me]);
    for (int round = 0; round < team.size - 1; round++) {
      team.send(team.wrap(team.me + 1), out[team.wrap(team.me - round)]);
      team.receive(team.wrap(team.me - 1), out[team.wrap(team.me - round - 1)]);
    }
  }
}
