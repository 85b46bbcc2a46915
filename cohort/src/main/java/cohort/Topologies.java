package cohort;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes communicators whose ranks have neighbours, from an intracommunicator. The calls that create
 * are collective. Every rank keeps its number, so none takes the standard's {@code reorder}.
 */
public interface Topologies {
  /**
   * A grid of the first ranks, in row-major order; empty for those left over. It sends nothing
   * ({@code MPI_Cart_create}).
   *
   * @param dims the size of each dimension, as from {@link CartComm#createDims}
   * @param periods whether each dimension wraps around
   */
  Optional<CartComm> createCart(int[] dims, boolean[] periods);

  /** This rank's place in such a grid, or {@link Comm#UNDEFINED} ({@code MPI_Cart_map}). */
  int cartMap(int[] dims, boolean[] periods);

  /**
   * A graph of the first ranks, which every rank gives in full; empty for those left over. It sends
   * nothing ({@code MPI_Graph_create}).
   *
   * @param index for each node, where its neighbours end in {@code edges}
   * @param edges the neighbours of node 0, then those of node 1, and so on
   */
  Optional<GraphComm> createGraph(int[] index, int[] edges);

  /** This rank's place in such a graph, or {@link Comm#UNDEFINED} ({@code MPI_Graph_map}). */
  int graphMap(int[] index, int[] edges);

  /** As {@link #createDistGraphAdjacent(int[], int[], int[], int[], Info)}, without weights. */
  default DistGraphComm createDistGraphAdjacent(int[] sources, int[] destinations) {
    return createDistGraphAdjacent(sources, null, destinations, null, Info.EMPTY);
  }

  /**
   * A directed graph in which each rank gives its own edges, in and out. It sends nothing ({@code
   * MPI_Dist_graph_create_adjacent}). Weights are 0 or more, or both arrays are null.
   */
  DistGraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights,
      Info hints);

  /** As {@link #createDistGraph(int[], int[], int[], int[], Info)}, without weights. */
  default DistGraphComm createDistGraph(int[] sources, int[] degrees, int[] destinations) {
    return createDistGraph(sources, degrees, destinations, null, Info.EMPTY);
  }

  /**
   * A directed graph in which any rank may give any edges ({@code MPI_Dist_graph_create}). A rank's
   * neighbours are ordered by the rank that gave the edge, and then as given.
   *
   * @param degrees for each source, how many of the destinations are its own
   * @param weights one for each destination, 0 or more; or null
   */
  DistGraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights, Info hints);
}
