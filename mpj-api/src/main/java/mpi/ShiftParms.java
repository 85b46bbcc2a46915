package mpi;

import cohort.CartComm;

/** A rank's two neighbours along a dimension. */
public class ShiftParms {
  /** The one to receive from. */
  public int rank_source;

  /** The one to send to. */
  public int rank_dest;

  ShiftParms(CartComm.Shift shift) {
    rank_source = Numbers.peer(shift.source());
    rank_dest = Numbers.peer(shift.dest());
  }
}
