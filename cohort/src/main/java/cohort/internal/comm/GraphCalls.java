package cohort.internal.comm;

import cohort.GraphComm;
import cohort.Info;

/** The calls on a graph communicator. */
public interface GraphCalls extends GraphComm, NeighborQueries {
  @Override
  default int[] index() {
    return ((Graph) topology("index")).index.clone();
  }

  @Override
  default int[] edges() {
    return ((Graph) topology("edges")).edges.clone();
  }

  @Override
  default int[] neighbors(int rank) {
    Graph graph = (Graph) topology("neighbors");
    return graph.adjacentTo(new Checks(context(), "neighbors").rank("the rank", rank, size()));
  }

  @Override
  default GraphComm dup() {
    return (GraphComm) NeighborQueries.super.dup();
  }

  @Override
  default GraphComm dup(Info hints) {
    return (GraphComm) NeighborQueries.super.dup(hints);
  }
}
