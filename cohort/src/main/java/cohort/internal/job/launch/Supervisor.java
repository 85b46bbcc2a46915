package cohort.internal.job.launch;

import cohort.internal.job.Inquest;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Standing;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs one job from start to end. While the job runs, all its threads sleep. */
public final class Supervisor {
  /** The time for shutdown hooks when the job is stopped from outside. A failure allows none. */
  private static final int GRACE_MILLIS = 700;

  private static final int BROKEN_PIPE = 141;

  private final JobPlan plan;
  private final Output output;
  private final Map<String, Host> hosts;
  private final BlockingQueue<Message> events = new LinkedBlockingQueue<>();
  private final Semaphore hostsDone = new Semaphore(0);
  private final AtomicReference<@Nullable Outcome> stopped = new AtomicReference<>();
  private final InputRelay input = new InputRelay();
  private final Inquest inquest;
  private final Roster roster;
  private final Recruiter recruiter;

  public Supervisor(JobPlan plan, RemoteShell shell, Output output) {
    this.plan = plan;
    this.output = output;
    inquest = new Inquest(plan.size(), new Court());
    hosts = Host.allOf(plan, shell, 0, this::report);
    roster = new Roster(plan, this::sendToAll);
    recruiter = new Recruiter(plan, shell, roster, this::report, this::sendToAll);
  }

  /** Returns when no process of the job is left and all their output is written. Call it once. */
  public Outcome run() throws InterruptedException {
    int graceMillis = 0;
    try (input) {
      for (Host host : hosts.values()) {
        host.start();
      }
      if (plan.inputRank() >= 0
          && hosts.get(plan.hostOf(plan.inputRank())) instanceof RemoteHost reader) {
        input.start(reader);
      }
      follow();
      if (stopped.get() != null) {
        graceMillis = GRACE_MILLIS;
      } else if (roster.outcome().status() == 0) {
        graceMillis = Host.SPARE_CHILDREN;
      }
    } finally {
      sendToAll(Message.of(Kind.END, Message.NOBODY, graceMillis));
      hostsDone.acquireUninterruptibly(hosts.size() + recruiter.hostsStarted());
    }
    // Ctrl-C reaches the ranks too, so one may fail a moment before the launcher hears of it.
    Outcome fromOutside = stopped.get();
    return fromOutside == null
        ? roster.outcome()
        : new Outcome(fromOutside.status(), fromOutside.reason() + inquest.lastWords());
  }

  /** Makes {@link #run} end the job, and return this outcome. Any thread may call it. */
  public void stop(Outcome outcome) {
    if (stopped.compareAndSet(null, outcome)) {
      events.add(Message.of(Kind.FAILED, Message.NOBODY, outcome.status(), outcome.reason()));
    }
  }

  /** Like {@link #stop}, but first gives the ranks some time to say where they are. */
  public void stopWithReport(Outcome outcome, long millis) {
    if (stopped.compareAndSet(null, outcome)) {
      try {
        inquest.takeLastWords(millis);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      events.add(Message.of(Kind.FAILED, Message.NOBODY, outcome.status(), outcome.reason()));
    }
  }

  private final class Court implements Inquest.Court {
    @Override
    public void callRoll(int round) {
      sendToRanks(Message.of(Kind.ROLL_CALL, Message.NOBODY, round));
    }

    @Override
    public void failUnbufferedSends(String report) {
      sendToRanks(Message.of(Kind.UNBUFFERED, Message.NOBODY, 0, report));
    }

    @Override
    public void report(String text) {
      output.announce(text);
    }

    @Override
    public void end(String text) {
      events.add(Message.of(Kind.FAILED, Message.NOBODY, 1, text));
    }
  }

  private void follow() throws InterruptedException {
    while (!roster.isOver() && !roster.hasSuspect()) {
      recruiter.accept(events.take());
    }
    long deadline = Threads.nowMillis() + Roster.SUSPECT_MILLIS;
    while (!roster.isOver()) {
      Message event = events.poll(deadline - Threads.nowMillis(), TimeUnit.MILLISECONDS);
      if (event == null) {
        roster.blameSuspect();
      } else {
        roster.accept(event);
      }
    }
  }

  private void sendToAll(Message message) {
    sendToRanks(message);
    recruiter.sendToAll(message);
  }

  private void sendToRanks(Message message) {
    for (Host host : hosts.values()) {
      host.send(message);
    }
  }

  /** Runs on the hosts' threads, so that slow output holds up its writer but no decision. */
  private void report(Message event) {
    switch (event.kind()) {
      case OUTPUT -> print(event);
      case ROLL_CALL -> inquest.hear(Standing.decode(event));
      case INPUT -> input.makeRoom();
      case DONE -> hostsDone.release();
      default -> events.add(event);
    }
  }

  private void print(Message event) {
    try {
      output.write(event.rank(), event.number(), event.payload());
    } catch (IOException e) {
      stop(new Outcome(BROKEN_PIPE, "cannot write the job's output: " + e.getMessage()));
    }
  }
}
