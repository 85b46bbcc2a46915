package cohort;

import java.net.Socket;
import java.util.Optional;

/** The local calls of dynamic processes. The collective ones are {@link DynamicProcesses}. */
public interface ProcessServices {
  /**
   * Starts processes, and returns without waiting for them. What they print appears on this
   * process's {@code System.out} and {@code System.err}; they have no input.
   */
  Children launch(Command command);

  /**
   * The intercommunicator to the parents, until it is freed or disconnected; empty in a job that
   * was not spawned and attached ({@code MPI_Comm_get_parent}).
   */
  Optional<Comm> parent();

  /**
   * Opens a port and returns its name, which carries its secret: whoever has the name can connect
   * ({@code MPI_Open_port}). It listens on loopback alone, unless the job spans hosts or the hint
   * {@code remote} is {@code true}.
   */
  String openPort(Info hints);

  /** Opens a port with no hints. */
  default String openPort() {
    return openPort(Info.EMPTY);
  }

  /**
   * Closes a port of this process, and unpublishes its names. An accept or a connect that waits on
   * it throws; connections that were made stay ({@code MPI_Close_port}).
   */
  void closePort(String port);

  /**
   * Lets this user's other jobs find a port, until it is closed or unpublished or this process ends
   * ({@code MPI_Publish_name}). Throws {@link ErrorClass#SERVICE} if the name is taken.
   */
  void publishName(String service, String port);

  /** Withdraws what this process has published ({@code MPI_Unpublish_name}). */
  void unpublishName(String service, String port);

  /** The port that is published under a name, if one is ({@code MPI_Lookup_name}). */
  Optional<String> lookupName(String service);

  /**
   * Connects to the process that makes this call at the other end of a socket, and returns their
   * intercommunicator ({@code MPI_Comm_join}). The socket is left as it was found.
   */
  Comm join(Socket socket);

  /**
   * Spawns workers, on this process's JDK and class path, and returns their pool. The hints are a
   * {@link Command}'s.
   */
  TaskPool spawnPool(int workers, Info hints);

  /** Spawns a pool with no hints. */
  default TaskPool spawnPool(int workers) {
    return spawnPool(workers, Info.EMPTY);
  }
}
