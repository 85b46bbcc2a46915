package cohort.internal.collective;

/**
 * One rank's edges in a topology. Schedules are cached by its identity, so a communicator keeps
 * one.
 */
public final class Neighbors {
  final int[] sources;
  final int[] destinations;
  private final boolean grid;

  private Neighbors(int[] sources, int[] destinations, boolean grid) {
    this.sources = sources.clone();
    this.destinations = destinations.clone();
    this.grid = grid;
  }

  /** Repeated edges between two ranks pair up in their order. */
  public static Neighbors ofGraph(int[] sources, int[] destinations) {
    return new Neighbors(sources, destinations, false);
  }

  /** The lower and then the upper neighbour in each dimension, or the null process. */
  public static Neighbors ofGrid(int[] neighbors) {
    return new Neighbors(neighbors, neighbors, true);
  }

  /**
   * The source whose receive is posted in the given turn. What goes down a grid is sent first and
   * arrives from above, which matters where both neighbours are one rank.
   */
  int sourceInTurn(int turn) {
    return grid ? turn ^ 1 : turn;
  }
}
