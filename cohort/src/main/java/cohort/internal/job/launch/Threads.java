package cohort.internal.job.launch;

/** The launcher's threads, which never keep a JVM alive and which nobody interrupts. */
final class Threads {
  /** Work that may block. */
  interface Task {
    void run() throws InterruptedException;
  }

  private Threads() {}

  static Thread start(String name, Task task) {
    Thread thread =
        new Thread("cohort-" + name) {
          @Override
          public void run() {
            try {
              task.run();
            } catch (InterruptedException e) {
              interrupt();
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static long nowMillis() {
    return System.nanoTime() / 1_000_000;
  }
}
