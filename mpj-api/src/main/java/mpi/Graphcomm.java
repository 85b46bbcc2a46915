package mpi;

import cohort.GraphComm;
import java.util.Arrays;

/** A communicator whose ranks form a graph. */
public class Graphcomm extends Intracomm {
  private final GraphComm graph;

  Graphcomm(GraphComm graph) {
    super(graph);
    this.graph = graph;
  }

  /** Programs pass arrays with room to spare. */
  static int[] used(int[] index, int[] edges) {
    return Arrays.copyOf(
        edges, index.length == 0 ? 0 : Math.clamp(index[index.length - 1], 0, edges.length));
  }

  @Override
  public Object clone() {
    return MPIException.get(() -> new Graphcomm(graph.dup()));
  }

  @Override
  public int Topo_test() {
    return MPI.GRAPH;
  }

  /** The whole graph ({@code MPI_Graph_get}). */
  public GraphParms Get() {
    GraphParms parms = new GraphParms();
    parms.index = MPIException.get(graph::index);
    parms.edges = graph.edges();
    return parms;
  }

  /** A rank's neighbours ({@code MPI_Graph_neighbors}). */
  public int[] Neighbours(int rank) {
    return MPIException.get(() -> graph.neighbors(rank));
  }

  /** This rank's rank in such a graph, or {@link MPI#UNDEFINED} ({@code MPI_Graph_map}). */
  public int Map(int[] index, int[] edges) {
    return MPIException.get(() -> Numbers.defined(graph.graphMap(index, used(index, edges))));
  }
}
