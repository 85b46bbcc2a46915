package cohort.internal.comm;

import cohort.ErrorClass;
import cohort.internal.collective.Neighbors;
import java.util.Arrays;

/** A graph that every rank holds in full. */
public final class Graph implements Topology {
  final int[] index;
  final int[] edges;
  private final int[] own;
  private final Neighbors neighbors;

  Graph(Checks checks, int[] index, int[] edges) {
    this.index = checks.present("index", index).clone();
    int nodes = index.length;
    int ranks = checks.context().members.size();
    if (nodes > ranks) {
      throw checks.error(
          ErrorClass.TOPOLOGY, "a graph of %d nodes needs more than the %d ranks", nodes, ranks);
    }
    for (int node = 0; node < nodes; node++) {
      if (index[node] < start(node)) {
        throw checks.error(
            ErrorClass.ARG,
            "index[%d] is %d, but must be %d or more: it is a running total of degrees",
            node,
            index[node],
            start(node));
      }
    }
    this.edges = checks.ranks("edges", edges, nodes);
    checks.length(ErrorClass.ARG, "edges", edges.length, start(nodes));
    int rank = checks.context().rank;
    own = rank < nodes ? adjacentTo(rank) : new int[0];
    neighbors = Neighbors.ofGraph(own, own);
  }

  int[] adjacentTo(int node) {
    return Arrays.copyOfRange(edges, start(node), index[node]);
  }

  private int start(int node) {
    return node == 0 ? 0 : index[node - 1];
  }

  @Override
  public Neighbors neighbors() {
    return neighbors;
  }

  @Override
  public int[] sources() {
    return own;
  }

  @Override
  public int[] destinations() {
    return own;
  }
}
