package cohort.internal.engine;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Small chores around threads. */
public final class Threads {
  private Threads() {}

  /** Waits for a thread that is about to end, keeping the caller's interrupt flag. */
  public static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public static String trace(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
