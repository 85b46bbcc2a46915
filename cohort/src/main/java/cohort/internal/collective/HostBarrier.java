package cohort.internal.collective;

/** Ranks report to their host's leader, and only the leaders meet over the network. */
final class HostBarrier {
  private HostBarrier() {}

  static void write(Team team) {
    Levels levels = new Levels(team, 0, false);
    Tree tree = new Tree(levels.local, 0, Tree.WIDE);
    TreeBarrier.arrive(levels.local, tree);
    if (levels.leads) {
      team.algorithms.barrier(levels.leaders);
    }
    TreeBarrier.release(levels.local, tree);
  }
}
