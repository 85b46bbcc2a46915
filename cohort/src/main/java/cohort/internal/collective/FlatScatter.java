package cohort.internal.collective;

/**
 * The root sends each rank its block: p - 1 messages, and each byte moves once. Wins for long
 * blocks and few ranks, and takes blocks of any size.
 */
final class FlatScatter {
  private FlatScatter() {}

  static void write(Team team, Region[] in, Region out, int root) {
    if (team.me != root) {
      team.receive(root, out);
      return;
    }
    for (int member : team.ahead(1, team.size)) {
      team.send(member, in[member]);
    }
    team.copy(in[root], out);
  }
}
