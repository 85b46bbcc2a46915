package cohort.internal.tools;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Tells whether a thread that is not waiting in MPI could yet set a job moving. In doubt, it could.
 * Virtual threads cannot be listed, but each shows in the JDK's threads that carry or wake it.
 */
final class Bystanders {
  /** The name of the thread group of a job that shares its JVM. */
  static final String GUESTS = "cohort-ranks";

  /** Threads of the JVM, of IDEs and of Cohort, which do nothing for a program by themselves. */
  private static final List<String> SERVANTS =
      List.of(
          "cohort-",
          "Reference Handler",
          "Finalizer",
          "Signal Dispatcher",
          "Notification Thread",
          "Attach Listener",
          "Common-Cleaner",
          "Cleaner-",
          "DestroyJavaVM",
          "VirtualThread-unblocker",
          "Monitor Ctrl-Break",
          "JDWP ",
          "JFR ");

  /** Cohort's threads that do a program's work. */
  private static final List<String> WORKERS = List.of("cohort-file", "cohort-pool-");

  /** The JDK's threads that wait for child processes. */
  private static final String REAPER = "process reaper";

  private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";

  /** The first rank's thread. If it is in a group of guests, the other groups' are strangers. */
  private final Thread founder;

  private final ThreadGroup home;

  Bystanders(Thread founder, ThreadGroup home) {
    this.founder = founder;
    this.home = home;
  }

  /**
   * The threads that are at work, or will be, apart from the given ones.
   *
   * @param spawns whether child processes are taken to be Cohort's, which speak for themselves
   */
  List<Thread> atWork(Set<Thread> waiting, boolean spawns) {
    ThreadGroup root = home;
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    // In a shared JVM there is no telling whose a child process is.
    return Arrays.stream(threads, 0, root.enumerate(threads))
        .filter(thread -> !((spawns || isGuest()) && thread.getName().startsWith(REAPER)))
        .filter(thread -> !waiting.contains(thread) && !isServant(thread) && mayAct(thread))
        .toList();
  }

  /** Whether the process shares its JVM. */
  boolean isGuest() {
    return home.getName().equals(GUESTS);
  }

  static boolean isServant(Thread thread) {
    String name = thread.getName();
    return WORKERS.stream().noneMatch(name::startsWith)
        && SERVANTS.stream().anyMatch(name::startsWith);
  }

  private boolean mayAct(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    if (group == null || (group.getName().equals(GUESTS) && !group.equals(home))) {
      return false;
    }
    boolean forkJoin = thread instanceof ForkJoinWorkerThread;
    Thread.State state = thread.getState();
    if (state == Thread.State.WAITING && !forkJoin) {
      return false;
    }
    List<StackTraceElement> stack = List.of(thread.getStackTrace());
    if (forkJoin) {
      return has(stack, "java.lang.VirtualThread", "runContinuation")
          || (state != Thread.State.WAITING
              && !has(stack, "java.util.concurrent.ForkJoinPool", "awaitWork"));
    }
    boolean timer =
        has(stack, "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue", "take");
    boolean betweenTasks = has(stack, POOL, "getTask");
    if (isGuest() && thread.threadId() < founder.threadId()) {
      // A test runner's or an IDE's threads watch clocks and pipes all the time.
      return (state == Thread.State.RUNNABLE
              && !stack.isEmpty()
              && !stack.getFirst().isNativeMethod())
          || has(stack, "java.lang.Thread", "sleep")
          || has(stack, "java.util.concurrent.DelayScheduler", "loop")
          || (has(stack, POOL, "runWorker") && state != Thread.State.TIMED_WAITING);
    }
    boolean joiningPool =
        has(stack, "java.util.concurrent.ExecutorService", "close")
            && has(stack, POOL, "awaitTermination");
    return state != Thread.State.TIMED_WAITING || timer || !(betweenTasks || joiningPool);
  }

  private static boolean has(List<StackTraceElement> stack, String type, String method) {
    return stack.stream()
        .anyMatch(
            frame -> frame.getMethodName().equals(method) && frame.getClassName().equals(type));
  }
}
