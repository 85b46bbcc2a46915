package mpi;

import cohort.Buf;

/** When a send is complete. */
enum SendMode {
  STANDARD,
  SYNCHRONOUS,
  BUFFERED;

  cohort.Request start(cohort.Comm comm, Buf data, int dest, int tag) {
    if (this == STANDARD) {
      return comm.isend(data, dest, tag);
    }
    return this == SYNCHRONOUS ? comm.issend(data, dest, tag) : comm.ibsend(data, dest, tag);
  }
}
