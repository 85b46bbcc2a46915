package cohort.internal.runtime;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.job.Inquest;
import cohort.internal.job.Job;
import cohort.internal.job.OwnInquest;
import cohort.internal.job.Secrets;
import cohort.internal.job.Standing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Does for the processes of {@link ThreadRanks} what a launcher does for real ones. */
final class OwnLauncher {
  private final int ranksPerProcess;
  private final CompletableFuture<?> outcome;
  private final String[] cards;
  private final AtomicInteger cardsGiven = new AtomicInteger();
  private volatile CompletableFuture<List<String>> allCards = new CompletableFuture<>();
  private final CompletableFuture<byte[]> secret = new CompletableFuture<>();
  private final OwnInquest inquest;
  private final Map<Integer, Job.Mourner> mourners = new HashMap<>();
  private final Set<Integer> dead = new HashSet<>();

  /** It ends the job by failing the outcome. */
  OwnLauncher(int processes, int ranksPerProcess, CompletableFuture<?> outcome) {
    this.ranksPerProcess = ranksPerProcess;
    this.outcome = outcome;
    cards = new String[processes];
    inquest =
        new OwnInquest(processes) {
          @Override
          public void end(String text) {
            outcome.completeExceptionally(new MpiException(ErrorClass.PROC_ABORTED, text));
          }
        };
  }

  Job jobOf(int process) {
    return new Membership(process);
  }

  synchronized void declareDead(int process) {
    dead.add(process);
    mourners.remove(process);
    for (Job.Mourner mourner : mourners.values()) {
      mourner.died(0, process);
    }
  }

  /** One process's view of this job. */
  private final class Membership implements Job {
    private final int process;

    Membership(int process) {
      this.process = process;
    }

    @Override
    public int rank() {
      return process;
    }

    @Override
    public int size() {
      return cards.length;
    }

    @Override
    public int appNumber() {
      return 0;
    }

    @Override
    public int universeSize() {
      return Math.max(cards.length * ranksPerProcess, Runtime.getRuntime().availableProcessors());
    }

    @Override
    public List<String> exchange(String card) {
      CompletableFuture<List<String>> round = allCards;
      cards[process] = card;
      if (cardsGiven.incrementAndGet() % cards.length == 0) {
        allCards = new CompletableFuture<>();
        round.complete(List.of(cards));
      }
      // Before everyone has started, the job can only end by failing, which this throws.
      CompletableFuture.anyOf(round, outcome).join();
      round.cancel(false);
      return round.join();
    }

    @Override
    public byte[] secret() {
      secret.complete(Secrets.create());
      return secret.join().clone();
    }

    @Override
    public void finish() {}

    @Override
    public boolean reportDeaths(Mourner listener) {
      synchronized (OwnLauncher.this) {
        mourners.put(process, listener);
        dead.forEach(rank -> listener.died(0, rank));
      }
      return true;
    }

    @Override
    public boolean attendRollCalls(Inquest.Witness listener) {
      return inquest.attend(listener);
    }

    @Override
    public void tell(Standing standing) {
      inquest.hear(standing);
    }

    /** Ends the job but not the JVM, which may be a test runner's or an IDE's. */
    @Override
    public void abort(int status, String reason) {
      MpiException aborted =
          new MpiException(
              ErrorClass.PROC_ABORTED, Thread.currentThread().getName() + ": " + reason);
      outcome.completeExceptionally(aborted);
      throw aborted;
    }
  }
}
