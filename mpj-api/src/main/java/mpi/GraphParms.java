package mpi;

/** A graph, as {@link Intracomm#Create_graph} takes it. */
public class GraphParms {
  /** For each rank, where its neighbours end in {@link #edges}. */
  public int[] index = {};

  /** The neighbours of all the ranks. */
  public int[] edges = {};

  /** An empty graph. */
  public GraphParms() {}
}
