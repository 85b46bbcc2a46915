package mpi;

/** The partners of a shift, each {@link MPI#PROC_NULL} beyond an edge. */
public final class ShiftParms {
  private final int source;
  private final int dest;

  ShiftParms(int source, int dest) {
    this.source = source;
    this.dest = dest;
  }

  /** Whom to receive from. */
  public int getRankSource() {
    return source;
  }

  /** Whom to send to. */
  public int getRankDest() {
    return dest;
  }
}
