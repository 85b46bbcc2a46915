package mpi;

/** A graph, as {@link Intracomm#createGraph} takes it. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }

  /** The number of nodes. */
  public int getIndexCount() {
    return index.length;
  }

  /** Where a node's neighbours end among the edges. */
  public int getIndex(int i) {
    return index[i];
  }

  /** The number of edges. */
  public int getEdgeCount() {
    return edges.length;
  }

  /** The node that an edge leads to. */
  public int getEdge(int i) {
    return edges[i];
  }
}
