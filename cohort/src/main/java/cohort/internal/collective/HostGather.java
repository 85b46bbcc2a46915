package cohort.internal.collective;

/** Each host's leader gathers its equal blocks, and sends them to the root in one message. */
final class HostGather {
  private HostGather() {}

  static void write(Team team, Region in, Region[] out, int root) {
    Levels levels = new Levels(team, root, false);
    if (team.me == root) {
      Region[] wanted = levels.inHostOrder(out);
      Region[] blocks = team.adjacent(wanted);
      Region[] perHost = levels.perHost(blocks);
      team.algorithms.gather(levels.local, in, levels.ofThisHost(blocks), levels.leader);
      FlatGather.write(levels.leaders, perHost[levels.host], perHost, levels.rootHost);
      team.copy(blocks, wanted);
      return;
    }
    Region[] blocks = levels.leads ? team.scratch(levels.local.size, in.bytes()) : Region.NONE;
    team.algorithms.gather(levels.local, in, blocks, levels.leader);
    if (levels.leads) {
      levels.leaders.send(levels.rootHost, Region.join(blocks));
    }
  }
}
