package cohort.internal.collective;

/**
 * Scatters the data and gathers it round a ring (van de Geijn): about 2 p messages from the root,
 * but no rank sends more than 2 n bytes. Wins for long data on a network.
 */
final class SplitBcast {
  private SplitBcast() {}

  static void write(Team team, Region data, int root) {
    Region dense = team.me == root ? team.cuttableCopy(data) : team.cuttable(data);
    Region[] blocks = team.share(dense);
    FlatScatter.write(team, blocks, blocks[team.me], root);
    // The root has everything, and its buffer may be read-only: the ring stops short of it.
    for (int round = 0; round < team.size - 1; round++) {
      if (team.wrap(team.me + 1) != root) {
        team.send(team.wrap(team.me + 1), blocks[team.wrap(team.me - round)]);
      }
      if (team.me != root) {
        team.receive(team.wrap(team.me - 1), blocks[team.wrap(team.me - round - 1)]);
      }
    }
    if (team.me != root) {
      team.copy(dense, data);
    }
  }
}
