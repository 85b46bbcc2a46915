package cohort.internal.comm;

import cohort.DistGraphComm;
import cohort.Info;
import java.util.Optional;

/** The calls on a distributed-graph communicator. */
public interface DistGraphCalls extends DistGraphComm, NeighborQueries {
  @Override
  default Optional<int[]> sourceWeights() {
    DistGraph graph = (DistGraph) topology("sourceWeights");
    return Optional.ofNullable(graph.sourceWeights()).map(int[]::clone);
  }

  @Override
  default Optional<int[]> destinationWeights() {
    DistGraph graph = (DistGraph) topology("destinationWeights");
    return Optional.ofNullable(graph.destinationWeights()).map(int[]::clone);
  }

  @Override
  default DistGraphComm dup() {
    return (DistGraphComm) NeighborQueries.super.dup();
  }

  @Override
  default DistGraphComm dup(Info hints) {
    return (DistGraphComm) NeighborQueries.super.dup(hints);
  }
}
