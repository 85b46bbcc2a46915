package cohort;

import java.util.List;
import java.util.function.Consumer;

/**
 * A handle on one rank's part in its job. A rank may hold several, at once or one after another,
 * and their communicators' messages never meet. Communicators made from a session start with its
 * error handler if that is a predefined one. Every call is thread-safe.
 */
public interface Session extends ProcessServices, Tools, ErrorHandling<Session>, AutoCloseable {
  /** The process set of the whole job. */
  String WORLD = "mpi://WORLD";

  /** The process set of this rank alone. */
  String SELF = "mpi://SELF";

  /** The process set of the job's ranks on this host. */
  String HOST = "cohort://HOST";

  /** The process set of the job's ranks in this process. */
  String PROCESS = "cohort://PROCESS";

  /**
   * This session's communicator of all the job's ranks ({@code MPI_COMM_WORLD}). In a session from
   * {@code openSession}, the first call is collective.
   */
  Comm world();

  /** This session's communicator of this rank alone ({@code MPI_COMM_SELF}). */
  Comm self();

  /** Another session of this rank, which outlives this one. Local ({@code MPI_Session_init}). */
  Session openSession();

  /**
   * The process sets' names ({@code MPI_Session_get_num_psets}, {@code MPI_Session_get_nth_pset}).
   */
  List<String> processSets();

  /** A process set's size, under {@code mpi_size} ({@code MPI_Session_get_pset_info}). */
  Info processSetInfo(String name);

  /** A process set's members ({@code MPI_Group_from_session_pset}). */
  Group group(String processSet);

  /**
   * Collective over the group, which must contain this rank: its communicator ({@code
   * MPI_Comm_create_from_group}). The members may use any of their sessions.
   *
   * @param tag the same on all members; tells apart calls that threads make at once
   */
  Comm createFromGroup(Group group, String tag);

  /**
   * Collective over two disjoint groups: their intercommunicator ({@code
   * MPI_Intercomm_create_from_groups}). The remote group and leader count only at the local leader.
   *
   * @param tag the same on both sides; tells apart calls that threads make at once
   */
  Comm createIntercommFromGroups(
      Group local, int localLeader, Group remote, int remoteLeader, String tag);

  /**
   * The buffer for buffered sends on those of this session's communicators that have none of their
   * own ({@code MPI_Session_attach_buffer} and its kin).
   */
  SendBuffer sendBuffer();

  /**
   * Starts a request that the program completes itself ({@code MPI_Grequest_start}).
   *
   * @param onCancel run by a {@link Request#cancel} that finds the request incomplete. If it stops
   *     the work, it should complete the request with a cancelled status.
   */
  GeneralizedRequest startRequest(Consumer<GeneralizedRequest> onCancel);

  /** Starts a request that cannot be cancelled. */
  default GeneralizedRequest startRequest() {
    return startRequest(_ -> {});
  }

  /** The thread level and the kinds of memory that work ({@code MPI_Session_get_info}). */
  Info info();

  /**
   * How this process was started: {@code command}, {@code argv}, {@code maxprocs}, {@code host},
   * {@code arch} and {@code wdir} ({@code MPI_INFO_ENV}, {@code MPI_Info_create_env}).
   */
  Info environment();

  /** Which of the launcher's programs this process runs, from 0 ({@code MPI_APPNUM}). */
  int appNumber();

  /** How many ranks could usefully run in all ({@code MPI_UNIVERSE_SIZE}). */
  int universeSize();

  /** This rank's error classes, codes and strings, which all its sessions share. */
  ErrorCodes errorCodes();

  /** Whether {@link #close} has finished. */
  boolean isClosed();

  /**
   * Frees {@link #self}, whose attributes' callbacks can still communicate, then {@link #world},
   * and returns at once ({@code MPI_Finalize}, {@code MPI_Session_finalize}). When a process exits
   * with every session closed, it first waits for the others; with one still open, it ends the job.
   *
   * <p>Under {@code --with-ft ulfm} it waits for the survivors only, and an exit with a session
   * open is a death. Any rank may be dead by now, so output after this call must not rely on rank
   * 0.
   */
  @Override
  void close();
}
