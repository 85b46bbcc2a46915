package cohort.internal.collective;

/**
 * Reduces within each host, allreduces among the leaders and broadcasts, so only one rank of a host
 * uses the network.
 */
final class HostAllreduce {
  private HostAllreduce() {}

  static void write(Team team, Region in, Region out) {
    Levels levels = new Levels(team, 0, !team.isCommutative());
    team.algorithms.reduce(levels.local, in, out, 0);
    if (levels.leads) {
      team.algorithms.allreduce(levels.leaders, out, out);
    }
    team.algorithms.bcast(levels.local, out, 0);
  }
}
