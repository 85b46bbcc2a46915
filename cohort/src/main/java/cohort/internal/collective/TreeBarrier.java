package cohort.internal.collective;

/**
 * Ranks report up a tree and are released down it: 2 (p - 1) messages in all, and a leaf waits only
 * once. Wins on a crowded host, where a wait is a context switch.
 */
final class TreeBarrier {
  private TreeBarrier() {}

  static void write(Team team, int radix) {
    Tree tree = new Tree(team, 0, radix);
    arrive(team, tree);
    release(team, tree);
  }

  static void arrive(Team team, Tree tree) {
    for (int child : tree.children) {
      team.receive(child, Region.EMPTY);
    }
    team.awaitReceives();
    if (!tree.isRoot()) {
      team.send(tree.parent, Region.EMPTY);
    }
  }

  static void release(Team team, Tree tree) {
    if (!tree.isRoot()) {
      team.receive(tree.parent, Region.EMPTY);
      team.awaitReceives();
    }
    team.sendToEach(tree.children, Region.EMPTY);
  }
}
