package cohort.internal.tools;

import cohort.ErrorClass;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Pendency.Item;
import cohort.internal.engine.Waits.Wait;
import cohort.internal.job.Inquest;
import cohort.internal.job.Job;
import cohort.internal.job.Standing;
import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import cohort.internal.settings.Setting;
import cohort.internal.spawn.Dynamics;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices, on the background thread, that nothing stirs in this process. It tells the job's {@link
 * Inquest} or, where no launcher knows of everyone who could act, takes part in a {@link Canvass}.
 */
public final class Lookout implements Runnable, Inquest.Witness {
  /** A checked job makes hangs of its own, out of sends that rely on buffering. */
  private static final double CHECKED_SECONDS = 2;

  private final Engine engine;
  private final Job job;
  private final int ranks;
  private final long periodNanos;
  private final Thread founder = Thread.currentThread();
  private final ThreadGroup home = founder.getThreadGroup();
  private final Set<Integer> finalized = ConcurrentHashMap.newKeySet();
  private final AtomicInteger called = new AtomicInteger(Standing.UNASKED);
  private volatile @Nullable Dynamics dynamics;
  private volatile boolean hasInquest;

  /** The waits that were last described, and so the only ones that a verdict is about. */
  private volatile List<Wait> described = List.of();

  // The background thread's own.
  private final Stillness stillness = new Stillness();
  private @Nullable Canvass canvass;
  private @Nullable Standing told;
  private List<Thread> timers = List.of();
  private long nextLook;
  private int round = Standing.UNASKED;
  private long roundHeard;

  /** Called on the thread of the process's first rank. */
  public Lookout(Engine engine, Job job, int ranks) {
    this.engine = engine;
    this.job = job;
    this.ranks = ranks;
    double seconds = engine.settings.decimal(Setting.HANG_DELAY);
    if (engine.checked && (seconds == 0 || seconds > CHECKED_SECONDS)) {
      seconds = CHECKED_SECONDS;
    }
    periodNanos = (long) (Math.min(seconds, Integer.MAX_VALUE) * 1e9 / Stillness.LOOKS);
    nextLook = System.nanoTime() + periodNanos;
  }

  /** The group for the threads of one process of a job that shares its JVM. */
  public static ThreadGroup newGuests() {
    return new ThreadGroup(Bystanders.GUESTS);
  }

  public void start() {
    hasInquest = job.attendRollCalls(this);
    if (periodNanos > 0) {
      engine.waits.watchWith(this);
    }
  }

  /** One of this process's ranks, counted from 0, will make no more calls. */
  public void finalized(int index) {
    finalized.add(index);
  }

  /** The process deals with other jobs from now on. */
  public void follow(Dynamics dealings) {
    dynamics = dealings;
  }

  @Override
  public void hearRollCall(int number) {
    if (number == Standing.AT_ONCE) {
      sayLastWords();
    } else {
      called.set(number);
    }
  }

  @Override
  public void failUnbufferedSends(String report) {
    String detail =
        "this works only if it is buffered; post the receive first, or use sendrecv\n" + report;
    for (Wait wait : described) {
      for (Item send : testimony(ownNumbering()).unbuffered(wait.pendency()).stream().toList()) {
        wait.fail(() -> send.context().error(ErrorClass.BUFFER, send.call(), detail));
      }
    }
  }

  /** Says where the ranks are right now. Any thread may call it. */
  public void sayLastWords() {
    List<Entry> entries = describe(waits(), ownNumbering());
    if (entries.isEmpty()) {
      Thread thread =
          founder.isAlive() ? founder : atWork(waits()).stream().findFirst().orElse(founder);
      entries.add(
          new Entry(job.rank() * ranks, State.RUNNING, "running, at " + Site.of(thread).place()));
    }
    job.tell(new Standing(job.rank(), Standing.AT_ONCE, Standing.MOVING, false, entries));
  }

  @Override
  public void run() {
    long now = System.nanoTime();
    if (!stillness.hasBegun() && engine.waits.isEmpty() && finalized.isEmpty()) {
      // So a wait that is shorter than a period is never looked at.
      nextLook = now + periodNanos;
      stillness.stir();
      return;
    }
    int asked = called.getAndSet(Standing.UNASKED);
    if (asked != Standing.UNASKED) {
      round = asked;
      roundHeard = stillness.now();
    }
    boolean due = now - nextLook >= 0;
    if (due) {
      nextLook = now + periodNanos;
    }
    if (due || round != Standing.UNASKED || (canvass != null && canvass.isUrgent())) {
      look(due);
    }
  }

  private void look(boolean due) {
    List<Wait> waits = waits();
    int done = finalized.size();
    Dynamics dealings = dynamics;
    boolean waiting =
        waits.size() + done >= ranks && (dealings == null || !dealings.awaitsStrangers());
    List<Thread> others = waiting ? atWork(engine.waits.list()) : List.of();
    if (waiting && others.stream().allMatch(Lookout::awaitsTimer)) {
      timers = others;
      if (canvass == null) {
        canvass = new Canvass(engine, this, stillness, periodNanos);
      }
      stillness.look(waits, done, !others.isEmpty(), due, canvass.collectMail());
    } else {
      stillness.stir();
      described = List.of();
    }
    boolean alone = !hasInquest || engine.deaths.haveOccurred() || !guests().isEmpty();
    keepInquestInformed(!alone && stillness.hasLasted(0));
    if (canvass != null) {
      canvass.proceed(alone && !waits.isEmpty());
    }
  }

  private void keepInquestInformed(boolean still) {
    if (told != null && (!still || told.spell() != stillness.spell())) {
      job.tell(new Standing(job.rank(), Standing.UNASKED, Standing.MOVING, false, List.of()));
      told = null;
    }
    if (!still) {
      round = Standing.UNASKED;
    } else if (told == null || told.settled() != isSettled()) {
      told = standing(Standing.UNASKED, ownNumbering());
      job.tell(told);
    } else if (round != Standing.UNASKED && stillness.canAnswer(roundHeard)) {
      job.tell(standing(round, ownNumbering()));
      round = Standing.UNASKED;
    }
  }

  Numbering ownNumbering() {
    return Numbering.of(engine, job, ranks);
  }

  Set<ProcessId> guests() {
    Dynamics dealings = dynamics;
    return dealings == null ? Set.of() : dealings.guests();
  }

  /** Of a process that is still. */
  Standing standing(int answered, Numbering numbering) {
    List<Wait> waits = waits();
    described = waits;
    List<Entry> entries = describe(waits, numbering);
    int first = numbering.rankOf(new EndpointId(engine.process, 0));
    for (Thread thread : timers) {
      String name = Testimony.tidy(thread.getName());
      entries.add(new Entry(first, State.TIMED, "its thread " + name + " waits for a timer"));
    }
    return new Standing(job.rank(), answered, stillness.spell(), isSettled(), entries);
  }

  /** A network may hold a message up for as long as it takes to give a host up for lost. */
  private boolean isSettled() {
    String host = engine.directory.card(engine.process).host();
    boolean oneHost =
        Stream.concat(Stream.of(engine.process), guests().stream())
            .map(ProcessId::job)
            .distinct()
            .flatMap(each -> engine.directory.processesByHost(each).keySet().stream())
            .allMatch(host::equals);
    long timeout = TimeUnit.SECONDS.toNanos(engine.settings.number(Setting.HOST_TIMEOUT));
    return oneHost || stillness.hasLasted(timeout / periodNanos);
  }

  private List<Wait> waits() {
    return finalized.size() == ranks ? List.of() : engine.waits.list();
  }

  private static boolean awaitsTimer(Thread thread) {
    return thread.getState() == Thread.State.TIMED_WAITING;
  }

  private List<Thread> atWork(List<Wait> waits) {
    Bystanders bystanders = new Bystanders(founder, home);
    // The threads that remain in a JVM on its way out count for nothing.
    if (finalized.size() == ranks && !bystanders.isGuest()) {
      return List.of();
    }
    return bystanders.atWork(
        waits.stream().map(Wait::thread).collect(Collectors.toSet()), dynamics != null);
  }

  private Testimony testimony(Numbering numbering) {
    return new Testimony(engine, numbering);
  }

  private List<Entry> describe(List<Wait> waits, Numbering numbering) {
    List<Entry> entries =
        waits.stream()
            .filter(wait -> !Bystanders.isServant(wait.thread()))
            .map(testimony(numbering)::describe)
            .collect(Collectors.toCollection(ArrayList::new));
    Set<Integer> waiting = entries.stream().map(Entry::rank).collect(Collectors.toSet());
    for (int index : finalized) {
      int rank = numbering.rankOf(new EndpointId(engine.process, index));
      if (!waiting.contains(rank)) {
        entries.add(new Entry(rank, State.FINALIZED, "finalized"));
      }
    }
    return entries;
  }
}
