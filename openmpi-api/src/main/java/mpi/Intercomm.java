package mpi;

import org.jspecify.annotations.Nullable;

/** A communicator between two disjoint groups. A source or destination is of the other group. */
public final class Intercomm extends Comm {
  Intercomm() {}

  @Override
  Intercomm blank() {
    return new Intercomm();
  }

  @Override
  public Intercomm dup() throws MPIException {
    return (Intercomm) super.dup();
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return (Intercomm) super.iDup();
  }

  @Override
  public Intercomm dupWithInfo(@Nullable Info info) throws MPIException {
    return (Intercomm) super.dupWithInfo(info);
  }

  @Override
  public Intercomm clone() {
    return (Intercomm) super.clone();
  }

  @Override
  int peers() throws MPIException {
    return core().remoteSize();
  }

  @Override
  boolean isRoot(int root) {
    return root == MPI.ROOT;
  }

  /** The size of the other group ({@code MPI_Comm_remote_size}). */
  public int getRemoteSize() throws MPIException {
    return call(() -> core().remoteSize());
  }

  /** The other group ({@code MPI_Comm_remote_group}). */
  public Group getRemoteGroup() throws MPIException {
    return new Group(call(() -> core().remoteGroup()));
  }

  /**
   * Collective: both groups as one, with the one that passes true last ({@code
   * MPI_Intercomm_merge}).
   */
  public Intracomm merge(boolean high) throws MPIException {
    return derive(new Intracomm(), () -> core().merge(high));
  }

  /**
   * The intercommunicator to the processes that spawned this one, or a handle that says {@link
   * #isNull} ({@code MPI_Comm_get_parent}).
   */
  public static Intercomm getParent() throws MPIException {
    Intercomm parent = new Intercomm();
    parent.bind(Errors.call(() -> Library.session().parent()).orElse(null));
    return parent;
  }
}
