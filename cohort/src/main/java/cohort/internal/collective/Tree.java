package cohort.internal.collective;

import java.util.Arrays;

/**
 * One rank's place in a k-nomial tree. Counted from the root, the ranks below each node are a range
 * that starts with it. Radix 2 gives the binomial tree, and a radix of the team's size or more a
 * flat one.
 */
final class Tree {
  /** The radix for shared memory, where one more reader costs the writer little. */
  static final int WIDE = 32;

  /** The parent, or -1. */
  final int parent;

  /** Nearest first. */
  final int[] children;

  /** How many ranks the subtree holds, this one included. */
  final int extent;

  Tree(Team team, int root, int radix) {
    int position = team.wrap(team.me - root);
    int[] found = new int[team.size];
    int count = 0;
    long stride = 1;
    for (; stride < team.size && position % (stride * radix) == 0; stride *= radix) {
      for (long child = position + stride;
          child < Math.min(team.size, position + stride * radix);
          child += stride) {
        found[count++] = team.wrap(root + (int) child);
      }
    }
    parent = position == 0 ? -1 : team.wrap(team.me - (int) (position % (stride * radix)));
    children = Arrays.copyOf(found, count);
    extent = (int) Math.min(stride, team.size - position);
  }

  boolean isRoot() {
    return parent < 0;
  }

  /**
   * How far after this rank a child's subtree starts. One index past the last child gives the end.
   */
  int start(Team team, int child) {
    return child == children.length ? extent : team.wrap(children[child] - team.me);
  }
}
