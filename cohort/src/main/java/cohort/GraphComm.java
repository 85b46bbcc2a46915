package cohort;

/**
 * Ranks on a graph that all of them know in full. The neighbourhood collectives need each edge to
 * be given in both directions.
 */
public interface GraphComm extends TopologyComm {
  /** For each node, where its neighbours end ({@code MPI_Graph_get}, {@code MPI_Graphdims_get}). */
  int[] index();

  /** All nodes' neighbours ({@code MPI_Graph_get}, {@code MPI_Graphdims_get}). */
  int[] edges();

  /** A rank's neighbours ({@code MPI_Graph_neighbors}, {@code MPI_Graph_neighbors_count}). */
  int[] neighbors(int rank);

  @Override
  GraphComm dup();

  @Override
  GraphComm dup(Info hints);
}
