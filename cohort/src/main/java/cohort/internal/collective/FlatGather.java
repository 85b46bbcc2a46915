package cohort.internal.collective;

/**
 * Each rank sends its block to the root: p - 1 messages, and each byte moves once. Wins for long
 * blocks and few ranks, and takes blocks of any size.
 */
final class FlatGather {
  private FlatGather() {}

  static void write(Team team, Region in, Region[] out, int root) {
    if (team.me != root) {
      team.send(root, in);
      return;
    }
    for (int member : team.ahead(1, team.size)) {
      team.receive(member, out[member]);
    }
    team.copy(in, out[root]);
  }
}
