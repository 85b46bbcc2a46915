package cohort.internal.runtime;

import cohort.Mpi;
import cohort.Session;
import cohort.internal.engine.Threads;
import cohort.internal.job.Job;
import cohort.internal.job.Jobs;
import cohort.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** This JVM's part in the job that started it. It lasts until the JVM exits. */
public final class ThisProcess implements Thread.UncaughtExceptionHandler {
  /** Cohort's one piece of static state: a process has one launcher, and joins it once. */
  private static @Nullable ThisProcess joined;

  private final Job job;
  private final Participant participant;

  private ThisProcess(Settings settings) {
    job = Jobs.join(settings);
    participant = new Participant(job, settings, 1);
    Runtime.getRuntime().addShutdownHook(new Thread(this::leave, "cohort-exit"));
  }

  public static synchronized ThisProcess get() {
    if (joined == null) {
      joined = new ThisProcess(Settings.ofThisJvm());
    }
    return joined;
  }

  public static synchronized boolean hasJoined() {
    return joined != null;
  }

  public boolean hasOpenSession() {
    return participant.hasOpenSession();
  }

  public void run(Mpi.Program program) {
    try (Session session = participant.openSessions().getFirst()) {
      try {
        program.run(session.world());
      } catch (Throwable thrown) {
        if (job.size() > 1) {
          uncaughtException(Thread.currentThread(), thrown);
        }
        throw ThreadRanks.failure(0, thrown);
      }
    }
  }

  public Session init() {
    watchCallingThread();
    return participant.openSessions().getFirst();
  }

  public Session openSession() {
    watchCallingThread();
    return participant.openLocalSession();
  }

  private void watchCallingThread() {
    // Otherwise a try-with-resources would close the session on the way out, and the process would
    // wait at its exit for ranks that wait for it.
    if (job.size() > 1) {
      Thread.currentThread().setUncaughtExceptionHandler(this);
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    job.abort(1, "uncaught exception: " + Threads.trace(thrown));
  }

  /** The background thread serves the other processes while this one waits for them. */
  private void leave() {
    if (!participant.hasOpenSession()) {
      participant.engine.finish();
      job.finish();
      // A thread that waits in the kernel would delay the JVM's exit.
      participant.engine.leave();
    }
  }
}
