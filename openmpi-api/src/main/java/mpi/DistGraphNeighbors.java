package mpi;

/** This rank's edges in a distributed graph. Without weights, each weighs 0. */
public final class DistGraphNeighbors {
  private final int[] sources;
  private final int[] sourceWeights;
  private final int[] destinations;
  private final int[] destinationWeights;
  private final boolean weighted;

  DistGraphNeighbors(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights,
      boolean weighted) {
    this.sources = sources;
    this.sourceWeights = sourceWeights;
    this.destinations = destinations;
    this.destinationWeights = destinationWeights;
    this.weighted = weighted;
  }

  /** The number of edges to this rank. */
  public int getInDegree() {
    return sources.length;
  }

  /** The number of edges from this rank. */
  public int getOutDegree() {
    return destinations.length;
  }

  /** Whether the graph was given weights. */
  public boolean isWeighted() {
    return weighted;
  }

  /** Where an incoming edge starts. */
  public int getSource(int i) {
    return sources[i];
  }

  /** The weight of an incoming edge. */
  public int getSourceWeight(int i) {
    return sourceWeights[i];
  }

  /** Where an outgoing edge ends. */
  public int getDestination(int i) {
    return destinations[i];
  }

  /** The weight of an outgoing edge. */
  public int getDestinationWeight(int i) {
    return destinationWeights[i];
  }
}
