package cohort;

/**
 * A communicator whose ranks have neighbours. {@code instanceof} tells which kind it is ({@code
 * MPI_Topo_test}). Queries are local, and the arrays that they return are the caller's to keep.
 */
public interface TopologyComm extends Comm, NeighborCollectives {
  /**
   * The ranks that a neighbourhood collective receives from, in the order of its blocks ({@code
   * MPI_Dist_graph_neighbors}, {@code MPI_Dist_graph_neighbors_count}).
   */
  int[] sources();

  /** The ranks that it sends to. */
  int[] destinations();
}
