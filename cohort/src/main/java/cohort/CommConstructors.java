package cohort;

import java.util.List;
import java.util.Optional;

/**
 * Makes communicators from some or all of this one's ranks. The calls are collective, unless they
 * say otherwise. The result has this one's error handler, but not its name or hints. On an
 * intercommunicator they give intercommunicators.
 *
 * <p>A call that refuses its arguments has done nothing, so the rank can make it again.
 */
public interface CommConstructors {
  /**
   * A communicator of the same ranks and topology whose messages never meet this one's, with the
   * attributes that their keys pass on. It sends nothing and waits for nobody ({@code
   * MPI_Comm_dup}).
   */
  Comm dup();

  /** As {@link #dup()}, with hints ({@code MPI_Comm_dup_with_info}). */
  Comm dup(Info hints);

  /** As {@link #dup()}; the request is complete at once ({@code MPI_Comm_idup}). */
  default Pending<Comm> idup() {
    return idup(Info.EMPTY);
  }

  /** As {@link #idup()}, with hints ({@code MPI_Comm_idup_with_info}). */
  Pending<Comm> idup(Info hints);

  /**
   * The communicator of the ranks that pass this colour, ordered by key and then by rank ({@code
   * MPI_Comm_split}). Where a rank may get none, use {@link #splitOptional}.
   *
   * @param color 0 or more
   */
  Comm split(int color, int key);

  /**
   * As {@link #split}, which other ranks may call meanwhile. Empty for the colour {@link
   * Comm#UNDEFINED}, and on an intercommunicator if nobody in the other group passes the colour.
   */
  Optional<Comm> splitOptional(int color, int key);

  /**
   * Splits by {@link SplitType#SHARED} or {@link SplitType#ADDRESS_SPACE}, and orders by key and
   * then by rank ({@code MPI_Comm_split_type}).
   */
  Comm splitType(SplitType type, int key);

  /** Splits by any type. Empty for a rank that is in no part ({@code MPI_Comm_split_type}). */
  Optional<Comm> splitType(SplitType type, int key, Info hints);

  /**
   * The communicator of a subset of the ranks, or empty for a rank outside it ({@code
   * MPI_Comm_create}). Ranks may pass different groups if those are disjoint. On an
   * intracommunicator it sends nothing; on an intercommunicator each side passes a subset of its
   * own group, and all get nothing if either is empty.
   */
  Optional<Comm> create(Group group);

  /**
   * As {@link #create}, but only the group's members need call it ({@code MPI_Comm_create_group}).
   * Not for intercommunicators.
   *
   * @param tag tells apart calls that threads make at once; it never meets a message's tag
   */
  Optional<Comm> createGroup(Group group, int tag);

  /**
   * One communicator in which this rank has {@code count} ranks, and their handles in rank order
   * ({@code MPI_Comm_create_endpoints} of the Forum's endpoints proposal). Each caller's ranks are
   * adjacent, and the callers keep their order. The first handle is the same group member as the
   * caller; the others are new endpoints of its process, each a full rank with its own matching and
   * progress. Any thread may use any handle, and each is freed on its own.
   *
   * <p>On an intercommunicator, all get nothing if either group asks for no ranks at all.
   *
   * @param count 0 or more, and free to differ between ranks. A process can have 65,536 endpoints
   *     at once
   */
  List<Comm> createEndpoints(int count);
}
