package cohort.internal.collective;

/**
 * Equal blocks travel down a binomial tree, split on the way: log p rounds, and one message to each
 * rank. Wins for short blocks and many ranks.
 */
final class BinomialScatter {
  private BinomialScatter() {}

  static void write(Team team, Region[] in, Region out, int root) {
    Tree tree = new Tree(team, root, 2);
    Region[] blocks;
    if (tree.isRoot()) {
      Region[] given = Region.rotate(in, root);
      blocks = team.adjacent(given);
      team.copy(given, blocks);
    } else {
      blocks = tree.extent == 1 ? new Region[] {out} : team.scratch(tree.extent, out.bytes());
      team.receive(tree.parent, Region.join(blocks));
    }
    for (int i = tree.children.length - 1; i >= 0; i--) {
      team.send(
          tree.children[i], Region.join(blocks, tree.start(team, i), tree.start(team, i + 1)));
    }
    team.copy(tree.isRoot() ? in[root] : blocks[0], out);
  }
}
