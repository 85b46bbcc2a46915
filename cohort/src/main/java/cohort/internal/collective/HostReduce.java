package cohort.internal.collective;

/** Reduces within each host and then among the leaders, so one partial result leaves a host. */
final class HostReduce {
  private HostReduce() {}

  static void write(Team team, Region in, Region out, int root) {
    Levels levels = new Levels(team, root, !team.isCommutative());
    Region partial = team.me == root ? out : levels.leads ? team.scratch(in.bytes()) : Region.EMPTY;
    team.algorithms.reduce(levels.local, in, partial, levels.leader);
    if (levels.leads) {
      team.algorithms.reduce(levels.leaders, partial, out, levels.rootHost);
    }
  }
}
