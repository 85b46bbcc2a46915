package cohort.internal.collective;

/**
 * Scans within each host and among the hosts' totals, and puts what came before a host in front of
 * its prefixes. Only one rank of a host uses the network.
 */
final class HostScan {
  private HostScan() {}

  static void write(Team team, Region in, Region out, boolean exclusive) {
    Levels levels = new Levels(team, 0, true);
    Team local = levels.local;
    Region total = levels.leads ? team.scratch(in.bytes()) : Region.EMPTY;
    Region before = team.scratch(in.bytes());
    team.algorithms.reduce(local, in, total, 0);
    team.algorithms.scan(local, in, out, exclusive);
    if (levels.leads) {
      team.algorithms.scan(levels.leaders, total, before, true);
    }
    if (levels.host > 0) {
      team.algorithms.bcast(local, before, 0);
      if (exclusive && levels.leads) {
        team.copy(before, out);
      } else {
        team.combine(before, out, out);
      }
    }
  }
}
