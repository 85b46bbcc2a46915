package cohort.internal.collective;

/** The root sends each host's equal blocks to its leader in one message, to scatter there. */
final class HostScatter {
  private HostScatter() {}

  static void write(Team team, Region[] in, Region out, int root) {
    Levels levels = new Levels(team, root, false);
    Region[] local = Region.NONE;
    if (team.me == root) {
      Region[] given = levels.inHostOrder(in);
      Region[] blocks = team.adjacent(given);
      team.copy(given, blocks);
      Region[] perHost = levels.perHost(blocks);
      FlatScatter.write(levels.leaders, perHost, perHost[levels.host], levels.rootHost);
      local = levels.ofThisHost(given);
    } else if (levels.leads) {
      local = team.scratch(levels.local.size, out.bytes());
      levels.leaders.receive(levels.rootHost, Region.join(local));
    }
    team.algorithms.scatter(levels.local, local, out, levels.leader);
  }
}
