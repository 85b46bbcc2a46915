package cohort;

/**
 * A communicator: a group of ranks, and a space for their messages that no other communicator
 * shares. A {@code Comm} is one rank's handle on it. Every call is thread-safe.
 */
public interface Comm
    extends PointToPoint,
        Partitioned,
        Collectives,
        ObjectMessages,
        CommConstructors,
        Intercomms,
        DynamicProcesses,
        Topologies,
        ParallelFiles,
        FaultTolerance,
        WindowConstructors,
        Attributed,
        ErrorHandling<Comm>,
        AutoCloseable {
  /** Matches a message from any rank. */
  int ANY_SOURCE = -1;

  /** Matches a message with any tag. */
  int ANY_TAG = -1;

  /** The null process: a message to or from it completes at once and moves nothing. */
  int PROC_NULL = -2;

  /** What the root of a collective on an intercommunicator passes as the root. */
  int ROOT = -4;

  /** No such rank, count or colour. */
  int UNDEFINED = -32766;

  /** The largest tag ({@code MPI_TAG_UB}). */
  int MAX_TAG = Integer.MAX_VALUE;

  /** This handle's rank ({@code MPI_Comm_rank}). */
  int rank();

  /** The number of ranks ({@code MPI_Comm_size}). */
  int size();

  /** The ranks' endpoints ({@code MPI_Comm_group}). */
  Group group();

  /** Those of the {@link #group} that are in this process, and so can share Java objects. Local. */
  Group addressSpaceGroup();

  /** How alike the two communicators are ({@code MPI_Comm_compare}). */
  Comparison compare(Comm other);

  /** The session that this communicator descends from. */
  Session session();

  /**
   * The name, which is empty until set, except for a world or a self ({@code MPI_Comm_get_name}).
   */
  String name();

  /** Names this handle, on this rank alone ({@code MPI_Comm_set_name}). */
  void setName(String name);

  /** The hints that Cohort knows, with their values or defaults ({@code MPI_Comm_get_info}). */
  Info info();

  /** Changes the hints that are given, and leaves the others ({@code MPI_Comm_set_info}). */
  void setInfo(Info hints);

  /**
   * Deletes the attributes and releases this handle, which throws if used again. Operations that
   * have started still complete ({@code MPI_Comm_free}).
   */
  void free();

  /** Frees the handle unless it is freed already. Never waits for another rank. */
  @Override
  void close();
}
