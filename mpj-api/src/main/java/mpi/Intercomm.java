package mpi;

/** A communicator between two groups. */
public class Intercomm extends Comm {
  Intercomm(cohort.Comm core) {
    super(core);
  }

  @Override
  public Object clone() {
    return MPIException.get(() -> new Intercomm(core().dup()));
  }

  /** The size of the other group ({@code MPI_Comm_remote_size}). */
  public int Remote_size() {
    return Remote_group().Size();
  }

  /** The other group ({@code MPI_Comm_remote_group}). */
  public Group Remote_group() {
    return MPIException.get(() -> new Group(core().remoteGroup()));
  }

  /** Collective: both groups as one, with the high one last ({@code MPI_Intercomm_merge}). */
  public Intracomm Merge(boolean high) {
    return MPIException.get(() -> new Intracomm(core().merge(high)));
  }
}
