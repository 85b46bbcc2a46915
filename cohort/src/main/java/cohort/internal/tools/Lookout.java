package cohort.internal.tools;

import cohort.internal.engine.Engine;
import cohort.internal.engine.Waits.Wait;
import cohort.internal.job.Job;
import cohort.internal.job.Standing;
import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import cohort.internal.settings.Setting;
import cohort.internal.transport.ProcessId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/**
 * Notices, on the background thread, that nothing stirs in this process, and tells the job's {@link
 * Inquest}. It counts looks rather than time, and a look counts only if every waiting thread has
 * searched its links since the last. So neither load nor a stop makes a process seem stuck.
 */
public final class Lookout implements Runnable, IntConsumer {
  private static final int LOOKS = 10;

  /** The first look may see a search that began before the roll call, and so may the second. */
  private static final int LOOKS_TO_ANSWER = 3;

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
  private volatile boolean connected;

  // The background thread's own.
  private Map<Wait, Long> searches = Map.of();
  private int finalizedBefore;
  private long nextLook;
  private long spell = 1;
  private long looks;
  private long looksToSettle;
  private int round = Standing.UNASKED;
  private long answerAt;

  /** Called on the thread of the process's first rank. */
  public Lookout(Engine engine, Job job, int ranks) {
    this.engine = engine;
    this.job = job;
    this.ranks = ranks;
    double seconds = engine.settings.decimal(Setting.HANG_DELAY);
    boolean checked = engine.settings.flag(Setting.CHECK);
    if (checked && (seconds == 0 || seconds > CHECKED_SECONDS)) {
      seconds = CHECKED_SECONDS;
    }
    periodNanos = (long) (Math.min(seconds, Integer.MAX_VALUE) * 1e9 / LOOKS);
    nextLook = System.nanoTime() + periodNanos;
  }

  /** The group for the threads of one process of a job that shares its JVM. */
  public static ThreadGroup newGuests() {
    return new ThreadGroup(Bystanders.GUESTS);
  }

  public void start() {
    if (job.attendRollCalls(this)) {
      engine.waits.watchWith(this);
    }
  }

  /** One of this process's ranks, counted from 0, will make no more calls. */
  public void finalized(int index) {
    finalized.add(index);
  }

  /** The process deals with other jobs, which can set it moving at any time. */
  public void connected() {
    connected = true;
  }

  /** Hears a roll call. */
  @Override
  public void accept(int number) {
    if (number == Standing.AT_ONCE) {
      sayLastWords();
    } else {
      called.set(number);
    }
  }

  /** Says where the ranks are right now. Any thread may call it. */
  public void sayLastWords() {
    tell(Standing.AT_ONCE, Standing.MOVING, false);
  }

  @Override
  public void run() {
    long now = System.nanoTime();
    if (periodNanos == 0 || (looks == 0 && engine.waits.isEmpty() && finalized.isEmpty())) {
      // So a wait that is shorter than a period is never looked at.
      nextLook = now + periodNanos;
      searches = Map.of();
      return;
    }
    int asked = called.getAndSet(Standing.UNASKED);
    if (asked != Standing.UNASKED && looks >= LOOKS) {
      round = asked;
      answerAt = looks + LOOKS_TO_ANSWER;
    }
    if (round != Standing.UNASKED || now - nextLook >= 0) {
      nextLook = now + periodNanos;
      look();
    }
  }

  private void look() {
    List<Wait> waits = waits();
    Map<Wait, Long> before = searches;
    int done = finalized.size();
    if (connected || waits.size() + done < ranks) {
      stir();
      return;
    }
    Map<Wait, Long> now = new HashMap<>();
    boolean searched = true;
    for (Wait wait : waits) {
      now.put(wait, wait.searches());
      searched &= !Objects.equals(now.get(wait), before.get(wait));
      LockSupport.unpark(wait.thread());
    }
    searches = now;
    if (done != finalizedBefore || !now.keySet().equals(before.keySet()) || othersAtWork()) {
      finalizedBefore = done;
      stir();
    } else if (searched) {
      count();
    }
  }

  private void stir() {
    if (looks >= LOOKS) {
      job.tell(new Standing(job.rank(), Standing.UNASKED, Standing.MOVING, false, List.of()));
    }
    spell++;
    looks = 0;
    round = Standing.UNASKED;
  }

  private void count() {
    looks++;
    if (looks == LOOKS) {
      looksToSettle = LOOKS + looksAcrossHosts();
    }
    if (looks == LOOKS || looks == looksToSettle) {
      tell(Standing.UNASKED, spell, looks >= looksToSettle);
    }
    if (round != Standing.UNASKED && looks >= answerAt) {
      int answered = round;
      round = Standing.UNASKED;
      tell(answered, spell, looks >= looksToSettle);
    }
  }

  /** A network may hold a message up for as long as it takes to give a host up for lost. */
  private long looksAcrossHosts() {
    String host = engine.directory.card(engine.process).host();
    for (int rank = 0; rank < job.size(); rank++) {
      if (!engine.directory.card(new ProcessId(engine.process.job(), rank)).host().equals(host)) {
        return TimeUnit.SECONDS.toNanos(engine.settings.number(Setting.HOST_TIMEOUT)) / periodNanos;
      }
    }
    return 0;
  }

  /** Whether the process is a JVM on its way out, whose remaining threads count for nothing. */
  private boolean isExiting() {
    return finalized.size() == ranks && !home.getName().equals(Bystanders.GUESTS);
  }

  private List<Wait> waits() {
    return finalized.size() == ranks ? List.of() : engine.waits.list();
  }

  private boolean othersAtWork() {
    return !isExiting() && !atWork(engine.waits.list()).isEmpty();
  }

  private List<Thread> atWork(List<Wait> waits) {
    return new Bystanders(founder, home)
        .atWork(waits.stream().map(Wait::thread).collect(Collectors.toSet()));
  }

  private void tell(int answered, long during, boolean settled) {
    Testimony testimony = new Testimony(engine, ranks);
    List<Wait> waits = waits();
    List<Entry> entries = new ArrayList<>(waits.stream().map(testimony::describe).toList());
    Set<Integer> waiting = entries.stream().map(Entry::rank).collect(Collectors.toSet());
    int first = job.rank() * ranks;
    for (int index : finalized) {
      if (!waiting.contains(first + index)) {
        entries.add(new Entry(first + index, State.FINALIZED, "finalized"));
      }
    }
    if (answered == Standing.AT_ONCE && entries.isEmpty()) {
      Thread thread =
          founder.isAlive() ? founder : atWork(waits).stream().findFirst().orElse(founder);
      entries.add(new Entry(first, State.RUNNING, "running, at " + Site.of(thread).place()));
    }
    job.tell(new Standing(job.rank(), answered, during, settled, entries));
  }
}
