package mpi;

import cohort.DistGraphComm;
import org.jspecify.annotations.Nullable;

/** Ranks on a graph, which is either known to all or distributed. */
public final class GraphComm extends Intracomm {
  GraphComm() {}

  @Override
  GraphComm blank() {
    return new GraphComm();
  }

  @Override
  public GraphComm dup() throws MPIException {
    return (GraphComm) super.dup();
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return (GraphComm) super.iDup();
  }

  @Override
  public GraphComm dupWithInfo(@Nullable Info info) throws MPIException {
    return (GraphComm) super.dupWithInfo(info);
  }

  @Override
  public GraphComm clone() {
    return (GraphComm) super.clone();
  }

  private cohort.GraphComm graph() throws MPIException {
    return topology(cohort.GraphComm.class);
  }

  /** The whole of a graph that is not distributed ({@code MPI_Graph_get}). */
  public GraphParms getDims() throws MPIException {
    return call(() -> new GraphParms(graph().index(), graph().edges()));
  }

  /** A rank's neighbours in a graph that is not distributed ({@code MPI_Graph_neighbors}). */
  public int[] getNeighbors(int rank) throws MPIException {
    return call(() -> graph().neighbors(rank));
  }

  /** This rank's edges in a distributed graph ({@code MPI_Dist_graph_neighbors}). */
  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return call(
        () -> {
          DistGraphComm graph = topology(DistGraphComm.class);
          int[] sources = graph.sources();
          int[] destinations = graph.destinations();
          return new DistGraphNeighbors(
              sources,
              graph.sourceWeights().orElse(new int[sources.length]),
              destinations,
              graph.destinationWeights().orElse(new int[destinations.length]),
              graph.sourceWeights().isPresent());
        });
  }

  /** This rank's place in such a graph, or {@link MPI#UNDEFINED} ({@code MPI_Graph_map}). */
  public int map(int[] index, int[] edges) throws MPIException {
    return call(() -> core().graphMap(index, edgesInUse(index, edges)));
  }

  static int[] edgesInUse(int[] index, int[] edges) {
    return Numbers.first(edges, index.length == 0 ? 0 : index[index.length - 1], "edges");
  }
}
