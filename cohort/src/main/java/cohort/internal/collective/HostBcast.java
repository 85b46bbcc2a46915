package cohort.internal.collective;

/**
 * Broadcasts among the hosts' leaders and then within each host, so the data reaches a host once.
 */
final class HostBcast {
  private HostBcast() {}

  static void write(Team team, Region data, int root) {
    Levels levels = new Levels(team, root, false);
    if (levels.leads) {
      team.algorithms.bcast(levels.leaders, data, levels.rootHost);
    }
    team.algorithms.bcast(levels.local, data, levels.leader);
  }
}
