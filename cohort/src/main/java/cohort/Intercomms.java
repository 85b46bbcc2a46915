package cohort;

import org.jspecify.annotations.Nullable;

/**
 * An intercommunicator joins two disjoint groups. Its rank, size and group are those of the
 * caller's side, and a source or destination names a rank of the other side.
 */
public interface Intercomms {
  /** Whether this is an intercommunicator ({@code MPI_Comm_test_inter}). */
  boolean isInter();

  /** The size of the other side ({@code MPI_Comm_remote_size}). */
  int remoteSize();

  /** The other side ({@code MPI_Comm_remote_group}). */
  Group remoteGroup();

  /**
   * Collective over two intracommunicators: joins this one's group to another ({@code
   * MPI_Intercomm_create}). The last three arguments count only at the leader; if they are bad,
   * every rank of this side throws.
   *
   * @param leader the rank here that speaks for this side
   * @param peer a communicator through which the leader reaches the other side's
   * @param remoteLeader the other leader's rank in {@code peer}
   * @param tag tells apart calls that threads make at once; it never meets a message's tag
   */
  Comm createIntercomm(int leader, @Nullable Comm peer, int remoteLeader, int tag);

  /**
   * Collective: the intracommunicator of both sides ({@code MPI_Intercomm_merge}). The side that
   * passes {@code high} comes second. If both sides pass the same, their order is arbitrary.
   */
  Comm merge(boolean high);
}
