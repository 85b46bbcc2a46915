package cohort;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A handle on processes that this one has {@linkplain ProcessServices#launch launched}. An MPI
 * child waits in its init until it is {@linkplain DynamicProcesses#attach attached} or detached.
 * Until it is detached or disconnected, a child ends when this process does. Thread-safe.
 */
public interface Children {
  /** How many processes there are. */
  int size();

  /**
   * These children and then the others, as one handle. Attached or detached through it they make
   * one world in that order, and each launch has the next application number. Local.
   */
  Children union(Children... others);

  /**
   * For each process that was asked for, {@link ErrorCodes#SUCCESS}, or the code of {@link
   * ErrorClass#SPAWN} if the hint {@code soft} left it out.
   */
  List<Integer> errorCodes();

  /**
   * Lets the children run on as an independent job, which may outlive this process and which no
   * launcher waits for or ends. Children that were attached still have to be disconnected. Local.
   */
  void detach();

  /**
   * The exit statuses in rank order, once all have exited and their output is printed. A signal
   * gives 128 plus its number, and a command that could not be started gives 127.
   */
  CompletableFuture<List<Integer>> exitStatuses();

  /**
   * Ends the children and the rest of their job, without waiting for that. If they are connected to
   * this job it ends too, so disconnect first.
   */
  void kill();
}
