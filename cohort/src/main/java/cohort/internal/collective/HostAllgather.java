package cohort.internal.collective;

/**
 * Each leader gathers its host's blocks, the leaders trade them, and each broadcasts all. A block
 * reaches a host once.
 */
final class HostAllgather {
  private HostAllgather() {}

  static void write(Team team, Region in, Region[] out) {
    Levels levels = new Levels(team, 0, false);
    Region[] wanted = levels.inHostOrder(out);
    Region[] blocks = team.adjacent(wanted);
    FlatGather.write(levels.local, in, levels.ofThisHost(blocks), 0);
    if (levels.leads) {
      Region[] perHost = levels.perHost(blocks);
      team.algorithms.allgather(levels.leaders, perHost[levels.host], perHost);
    }
    team.algorithms.bcast(levels.local, Region.join(blocks), 0);
    team.copy(blocks, wanted);
  }
}
