package cohort;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The collective calls that connect a communicator's ranks to another job, and disconnect them.
 * Arguments other than {@code root} count only at the root; if it fails, every rank throws.
 *
 * <p>Jobs stay connected until every communicator and window that they share has been disconnected
 * or freed on every rank. Meanwhile a death or abort in one job ends the other, and each process
 * waits at its exit for the other job to finish. Under {@code --with-ft ulfm} a job outlives its
 * children and those it has connected to, whose processes then count as dead.
 */
public interface DynamicProcesses {
  /**
   * Collective: waits until the children have joined, and returns the intercommunicator to them. If
   * one cannot start or exits first, all are ended, and {@link ErrorClass#SPAWN} is thrown with
   * what they wrote to standard error.
   */
  Comm attach(@Nullable Children children, int root);

  /** Starts {@link #attach}. */
  Pending<Comm> iattach(@Nullable Children children, int root);

  /** Collective: launches a command and attaches its processes ({@code MPI_Comm_spawn}). */
  Spawned spawn(@Nullable Command command, int root);

  /** Starts {@link #spawn}. */
  Pending<Spawned> ispawn(@Nullable Command command, int root);

  /** Collective: launches commands and attaches their union ({@code MPI_Comm_spawn_multiple}). */
  Spawned spawnMultiple(@Nullable List<Command> commands, int root);

  /** Starts {@link #spawnMultiple}. */
  Pending<Spawned> ispawnMultiple(@Nullable List<Command> commands, int root);

  /**
   * Collective: waits for a client on a port that the root's process has opened, and returns the
   * intercommunicator to it ({@code MPI_Comm_accept}). It throws {@link ErrorClass#PORT} when the
   * port is closed, or after the seconds in the hint {@code timeout}, such as {@code 0.5}.
   */
  Comm accept(@Nullable String port, Info hints, int root);

  /** Accepts with no timeout. */
  default Comm accept(@Nullable String port, int root) {
    return accept(port, Info.EMPTY, root);
  }

  /** Starts {@link #accept(String, Info, int)}. */
  Pending<Comm> iaccept(@Nullable String port, Info hints, int root);

  /**
   * Collective: waits until the port's server accepts, and returns the intercommunicator to it
   * ({@code MPI_Comm_connect}). It fails as {@link #accept(String, Info, int)} does.
   */
  Comm connect(@Nullable String port, Info hints, int root);

  /** Connects with no timeout. */
  default Comm connect(@Nullable String port, int root) {
    return connect(port, Info.EMPTY, root);
  }

  /** Starts {@link #connect(String, Info, int)}. */
  Pending<Comm> iconnect(@Nullable String port, Info hints, int root);

  /**
   * Collective: frees the communicator and waits for the other ranks ({@code MPI_Comm_disconnect}).
   * If it was the last that connected two jobs, it also waits for their messages to complete, and
   * the jobs are independent on return. {@link Comm#close} does the same without waiting.
   */
  void disconnect();

  /**
   * Collective over the survivors of an intracommunicator, revoked or not: starts a copy of the
   * command for each dead rank, and returns a new communicator of this one's size and order, with
   * no topology. It starts again if a rank dies meanwhile. All ranks pass the command, and each new
   * process calls {@link #joinAsReplacement}.
   *
   * <p>The launcher starts the new processes, on the lowest survivor's host unless the command's
   * hints say otherwise. From then on each lives, dies and finalizes like any rank of the job, and
   * can be replaced in turn.
   *
   * @throws MpiException of class {@code SPAWN} if the new processes end three times before they
   *     have joined, and of class {@code UNSUPPORTED_OPERATION} if a survivor belongs to a spawned
   *     or connected job
   */
  Comm replaceFailed(Command command);

  /**
   * For a process that {@link #replaceFailed} has started, on its {@link Session#parent}, which it
   * frees: returns the repaired communicator.
   *
   * @throws ProcessFailedException if a rank has died meanwhile. The survivors then start other
   *     processes, and this one should end.
   */
  Comm joinAsReplacement();

  /**
   * Collective over an intracommunicator of two ranks or more: the root gets a pool whose workers
   * are the other ranks. They run its tasks until it has been shut down, and then get nothing.
   */
  Optional<TaskPool> taskPool(int root);
}
