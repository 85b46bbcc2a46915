package cohort.internal.runtime;

import cohort.ErrorClass;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Session;
import cohort.internal.settings.Settings;
import cohort.internal.spawn.Dynamics;
import cohort.internal.tools.Lookout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;

/**
 * A whole job inside this JVM, with a thread for each rank. Users get one process. Tests can ask
 * for several, which share nothing but what real processes would.
 */
public final class ThreadRanks {
  private static final int MOST_RANKS = 1 << 15;

  /** How long the other ranks get to notice a failure. One that computes on is left behind. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final List<Settings> processes;
  private final int ranksPerProcess;
  private final Mpi.Program program;
  private final List<Participant> participants = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final OwnLauncher launcher;
  private final CountDownLatch running;
  private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

  /** Thrown by a process's only rank, it stops the process as a kill would, and the job goes on. */
  public static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private ThreadRanks(List<Settings> processes, int ranksPerProcess, Mpi.Program program) {
    this.processes = processes;
    this.ranksPerProcess = ranksPerProcess;
    this.program = program;
    launcher = new OwnLauncher(processes.size(), ranksPerProcess, outcome);
    running = new CountDownLatch(processes.size() * ranksPerProcess);
  }

  public static void run(int ranks, Settings settings, Mpi.Program program) {
    if (ranks < 1 || ranks > MOST_RANKS) {
      throw new MpiException(
          ErrorClass.ARG, "runThreads: %d ranks; it takes 1 to %d".formatted(ranks, MOST_RANKS));
    }
    run(List.of(settings), ranks, program);
  }

  /** Runs a job with one process for each of the settings. */
  public static void run(List<Settings> processes, int ranksPerProcess, Mpi.Program program) {
    new ThreadRanks(processes, ranksPerProcess, program).runToEnd();
  }

  static MpiException failure(int rank, Throwable thrown) {
    return new MpiException(ErrorClass.PROC_ABORTED, "rank " + rank + " failed: " + thrown, thrown);
  }

  private void runToEnd() {
    try {
      for (int process = 0; process < processes.size(); process++) {
        int index = process;
        startRank(Lookout.newGuests(), process * ranksPerProcess, () -> startProcess(index));
      }
      outcome.get();
    } catch (ExecutionException failed) {
      MpiException first = (MpiException) Objects.requireNonNull(failed.getCause());
      stopEveryone(String.valueOf(first.getMessage()));
      throw first;
    } catch (InterruptedException e) {
      stopEveryone("the thread that started it was interrupted");
      Thread.currentThread().interrupt();
      throw new MpiException(ErrorClass.PROC_ABORTED, "runThreads was interrupted", e);
    } finally {
      participants.forEach(participant -> participant.engine.finish());
      participants.forEach(Participant::close);
    }
  }

  /** Runs on the thread of the process's first rank, since starting waits for the others. */
  private void startProcess(int process) throws Throwable {
    Participant participant =
        new Participant(launcher.jobOf(process), processes.get(process), ranksPerProcess);
    participants.add(participant);
    List<Session> sessions = participant.openSessions();
    for (int index = 1; index < ranksPerProcess && !outcome.isDone(); index++) {
      int own = index;
      startRank(
          Thread.currentThread().getThreadGroup(),
          process * ranksPerProcess + index,
          () -> runProgram(participant, sessions.get(own), own));
    }
    try {
      runProgram(participant, sessions.getFirst(), 0);
    } catch (Crash crash) {
      participants.remove(participant);
      participant.close();
      launcher.declareDead(process);
    }
  }

  private void runProgram(Participant participant, Session session, int index) throws Throwable {
    if (!outcome.isDone()) {
      program.run(participant.forUser(session, index).world());
      session.close();
      participant.finalized(index, false);
    }
  }

  private interface Work {
    void run() throws Throwable;
  }

  private void startRank(ThreadGroup group, int rank, Work work) {
    Runnable guarded =
        () -> {
          try {
            work.run();
          } catch (Throwable thrown) {
            outcome.completeExceptionally(failure(rank, thrown));
          }
          running.countDown();
          if (running.getCount() == 0) {
            leaveOtherJobs();
            outcome.complete(true);
          }
        };
    Thread thread = Thread.ofPlatform().group(group).name("rank-" + rank).daemon().start(guarded);
    threads.add(thread);
    if (outcome.isDone()) {
      // The others may have been interrupted before this one was listed.
      thread.interrupt();
    }
  }

  /** Runs on a rank's thread, so that a connected job's failure still ends this one. */
  private void leaveOtherJobs() {
    List<Dynamics> all = new ArrayList<>();
    for (Participant participant : outcome.isDone() ? List.<Participant>of() : participants) {
      participant.dynamicsInUse().ifPresent(all::add);
    }
    all.forEach(Dynamics::beginParting);
    all.forEach(Dynamics::awaitParting);
    all.forEach(Dynamics::awaitChildren);
  }

  private void stopEveryone(String reason) {
    outcome.complete(false);
    for (Participant participant : participants) {
      participant.engine.end(reason);
    }
    threads.forEach(Thread::interrupt);
    long deadline = System.nanoTime() + GRACE.toNanos();
    try {
      for (Thread thread : threads) {
        thread.join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
