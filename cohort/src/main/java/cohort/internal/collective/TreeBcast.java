package cohort.internal.collective;

/**
 * Passes the data down a tree of radix k: log_k p rounds, and each rank receives it once. A node
 * packs it once for all its children, so on one host a flat tree costs one write and p - 1 reads.
 */
final class TreeBcast {
  private TreeBcast() {}

  /** As much as several sends can share. */
  private static final long PIECE_BYTES = 1 << 20;

  static void write(Team team, Region data, int root, int radix) {
    Tree tree = new Tree(team, root, radix);
    if (!tree.isRoot()) {
      team.receive(tree.parent, data);
    }
    team.sendToEach(farthestFirst(tree), data);
  }

  /** Long data goes in pieces, so that all of it is shared and all levels work at once. */
  static void writeInPieces(Team team, Region data, int root, int radix) {
    Region dense = team.me == root ? team.cuttableCopy(data) : team.cuttable(data);
    for (long from = 0; from == 0 || from < dense.bytes(); from += PIECE_BYTES) {
      write(team, dense.slice(from, Math.min(PIECE_BYTES, dense.bytes() - from)), root, radix);
    }
    if (team.me != root) {
      team.copy(dense, data);
    }
  }

  /**
   * The farthest child has the most ranks waiting on it. The children of the last level keep their
   * order, in which they are likely to be roots next.
   */
  private static int[] farthestFirst(Tree tree) {
    int[] children = tree.children.clone();
    for (int i = 0; tree.extent > children.length + 1 && i < children.length; i++) {
      children[i] = tree.children[children.length - 1 - i];
    }
    return children;
  }
}
