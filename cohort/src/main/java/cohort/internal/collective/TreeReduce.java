package cohort.internal.collective;

/**
 * Partial results travel up a tree of radix k: log_k p rounds, and one message from each rank. Wins
 * for short data.
 */
final class TreeReduce {
  private TreeReduce() {}

  static void write(Team team, Region in, Region out, int root, int radix) {
    // A subtree is a range of ranks only if the tree starts at 0.
    int top = team.isCommutative() ? root : 0;
    Tree tree = new Tree(team, top, radix);
    Region result =
        tree.children.length == 0 ? in : team.me == root ? out : team.scratch(in.bytes());
    if (tree.children.length > 1 && in.bytes() <= Fold.SHORT_BYTES) {
      Region[] operands = team.scratch(tree.children.length + 1, in.bytes());
      Region spare = operands[0];
      operands[0] = in;
      for (int i = 0; i < tree.children.length; i++) {
        team.receive(tree.children[i], operands[i + 1]);
      }
      Fold.landed(team, operands, spare, result);
    } else {
      for (int i = 0; i < tree.children.length; i++) {
        team.receiveRight(tree.children[i], i == 0 ? in : result, result);
      }
    }
    if (!tree.isRoot()) {
      team.send(tree.parent, result);
    }
    if (top != root && team.me == top) {
      team.send(root, result);
    } else if (top != root && team.me == root) {
      team.receive(top, out);
    }
  }
}
