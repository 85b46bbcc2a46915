package cohort.internal.runtime;

import cohort.Mpi;
import cohort.Session;
import cohort.internal.comm.SessionHandle;
import cohort.internal.engine.Threads;
import cohort.internal.job.Job;
import cohort.internal.job.Jobs;
import cohort.internal.settings.Settings;
import cohort.internal.spawn.Dynamics;
import cohort.internal.transport.memory.Vigil;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** This JVM's part in the job that started it. It lasts until the JVM exits. */
public final class ThisProcess implements Thread.UncaughtExceptionHandler {
  /** Cohort's one piece of static state: a process has one launcher, and joins it once. */
  private static @Nullable ThisProcess joined;

  private final Job job;
  private final Participant participant;
  private final @Nullable Vigil vigil;
  private boolean hasMetParent;

  /** Whether a job of one has let an exception escape, which its JVM then deals with as usual. */
  private volatile boolean failed;

  private ThisProcess(Settings settings) {
    job = Jobs.join(settings);
    participant = new Participant(job, settings, 1);
    vigil = Survival.keepVigil(job, participant.engine);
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

  /** Memory from which this process can send with one copy, or null. It never joins the job. */
  public static @Nullable MemorySegment allocateShared(long bytes) {
    return hasJoined() && get().hasCompany()
        ? get().participant.engine.transports().getFirst().allocate(bytes)
        : null;
  }

  public boolean hasOpenSession() {
    return participant.hasOpenSession();
  }

  public void run(Mpi.Program program) {
    try (Session session = opened(participant.openSessions().getFirst())) {
      try {
        program.run(participant.forUser(session, 0).world());
      } catch (Throwable thrown) {
        if (hasCompany()) {
          uncaughtException(Thread.currentThread(), thrown);
        }
        failed = true;
        throw ThreadRanks.failure(0, thrown);
      }
    }
  }

  public Session init() {
    watchCallingThread();
    return participant.forUser(opened(participant.openSessions().getFirst()), 0);
  }

  public Session openSession() {
    watchCallingThread();
    return participant.forUser(opened(participant.openLocalSession()), 0);
  }

  private void watchCallingThread() {
    // Otherwise a try-with-resources would close the session on the way out, and the process would
    // wait at its exit for ranks that wait for it.
    Thread caller = Thread.currentThread();
    if (hasCompany()) {
      caller.setUncaughtExceptionHandler(this);
    } else if (!(caller.getUncaughtExceptionHandler() instanceof Witness)) {
      caller.setUncaughtExceptionHandler(new Witness(caller.getUncaughtExceptionHandler()));
    }
  }

  /** Notes a failure in a job of one, which may have connected to others since its start. */
  private final class Witness implements Thread.UncaughtExceptionHandler {
    private final Thread.UncaughtExceptionHandler usual;

    Witness(Thread.UncaughtExceptionHandler usual) {
      this.usual = usual;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      failed = true;
      usual.uncaughtException(thread, thrown);
    }
  }

  private boolean hasCompany() {
    return job.size() > 1 || job.hasParent();
  }

  /** A spawned process meets its parents in its first session. */
  private synchronized Session opened(Session session) {
    if (job.hasParent() && !hasMetParent) {
      hasMetParent = true;
      participant.dynamics().meetParent((SessionHandle) session);
    }
    return session;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    if (participant.engine.deaths.areTolerated()) {
      System.err.println(
          "rank "
              + job.rank()
              + " dies of an uncaught exception: "
              + Threads.trace(thrown).stripTrailing());
      System.out.flush();
      Runtime.getRuntime().halt(1);
    }
    job.abort(1, "uncaught exception: " + Threads.trace(thrown));
  }

  /** The background thread serves the other processes while this one waits for them. */
  private void leave() {
    if (vigil != null) {
      // Only the launcher can tell whether this exit is a death, or the end of the job.
      vigil.end();
    }
    Dynamics dynamics = participant.dynamicsInUse().orElse(null);
    boolean orderly = !participant.hasOpenSession();
    if (orderly) {
      participant.finalized(0, true);
    } else {
      // Ctrl-C reaches the ranks too, perhaps before the launcher can ask.
      participant.lookout.sayLastWords();
    }
    if (orderly && dynamics != null && !failed) {
      dynamics.beginParting();
      dynamics.awaitParting();
    }
    if (orderly) {
      participant.engine.finish();
      job.finish();
    }
    if (dynamics != null) {
      if (orderly && !failed) {
        dynamics.awaitChildren();
      }
      dynamics.close();
    }
    if (orderly) {
      // A thread that waits in the kernel would delay the JVM's exit.
      participant.engine.leave();
    }
  }
}
