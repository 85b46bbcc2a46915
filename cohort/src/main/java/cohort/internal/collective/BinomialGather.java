package cohort.internal.collective;

/**
 * Equal blocks travel up a binomial tree, joined on the way: log p rounds, and one message from
 * each rank. Wins for short blocks and many ranks.
 */
final class BinomialGather {
  private BinomialGather() {}

  static void write(Team team, Region in, Region[] out, int root) {
    Tree tree = new Tree(team, root, 2);
    Region[] wanted = tree.isRoot() ? Region.rotate(out, root) : Region.NONE;
    Region[] blocks =
        tree.isRoot()
            ? team.adjacent(wanted)
            : tree.extent == 1 ? new Region[] {in} : team.scratch(tree.extent, in.bytes());
    for (int i = 0; i < tree.children.length; i++) {
      team.receive(
          tree.children[i], Region.join(blocks, tree.start(team, i), tree.start(team, i + 1)));
    }
    team.copy(in, blocks[0]);
    if (tree.isRoot()) {
      team.copy(blocks, wanted);
    } else {
      team.send(tree.parent, Region.join(blocks));
    }
  }
}
