package cohort;

import java.util.Optional;

/** Ranks on a directed graph, of which each knows only its own edges. */
public interface DistGraphComm extends TopologyComm {
  /** The weights of the edges from {@link #sources}; empty if the graph has no weights. */
  Optional<int[]> sourceWeights();

  /** The weights of the edges to {@link #destinations}; empty if the graph has no weights. */
  Optional<int[]> destinationWeights();

  @Override
  DistGraphComm dup();

  @Override
  DistGraphComm dup(Info hints);
}
