package cohort.internal.spawn;

import cohort.Children;
import cohort.ErrorClass;
import cohort.ErrorCodes;
import cohort.MpiException;
import cohort.internal.job.Tether;
import cohort.internal.job.launch.KeeperLink;
import cohort.internal.job.launch.KeeperLink.Launch;
import cohort.internal.spawn.Nursery.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The class behind {@link Children}: some launches of one process, in order. */
final class Launches implements Children {
  private final Nursery nursery;
  private final List<Batch> batches;
  private final List<Launch> launches = new ArrayList<>();

  Launches(Nursery nursery, List<Batch> batches) {
    this.nursery = nursery;
    this.batches = batches;
    for (Batch batch : batches) {
      launches.add(batch.launch);
    }
  }

  static Launches of(@Nullable Children children) {
    if (children instanceof Launches known) {
      return known;
    }
    throw new MpiException(ErrorClass.ARG, "the children are " + children + ", not from a launch");
  }

  @Override
  public int size() {
    return launches.stream().mapToInt(launch -> launch.size).sum();
  }

  @Override
  public Children union(Children... others) {
    List<Batch> all = new ArrayList<>(batches);
    for (Children other : others) {
      Launches more = of(other);
      if (!more.nursery.equals(nursery) || !Collections.disjoint(all, more.batches)) {
        throw new MpiException(
            ErrorClass.ARG, "union: the launches must be distinct, and all of this process");
      }
      all.addAll(more.batches);
    }
    return new Launches(nursery, all);
  }

  @Override
  public List<Integer> errorCodes() {
    List<Integer> codes = new ArrayList<>();
    for (Batch batch : batches) {
      codes.addAll(Collections.nCopies(batch.launch.size, ErrorCodes.SUCCESS));
      codes.addAll(Collections.nCopies(batch.asked - batch.launch.size, ErrorClass.SPAWN.code()));
    }
    return List.copyOf(codes);
  }

  @Override
  public void detach() {
    List<Launch> waiting = new ArrayList<>();
    synchronized (nursery) {
      for (Batch batch : batches) {
        if (!batch.attached && !batch.detached) {
          waiting.add(batch.launch);
        }
        batch.detached = true;
      }
    }
    if (!waiting.isEmpty()) {
      KeeperLink.unite(waiting, false);
    }
  }

  @Override
  public CompletableFuture<List<Integer>> exitStatuses() {
    // The user's callbacks must not run on the thread that listens to the keeper.
    return whenEnded()
        .thenApplyAsync(
            _ -> launches.stream().flatMap(each -> each.ending.join().statuses().stream()).toList(),
            work -> Dynamics.start("exits", work));
  }

  @Override
  public void kill() {
    launches.forEach(Launch::kill);
  }

  /** Makes the children one job with a parent, and returns the line to the first. */
  Tether attach() {
    synchronized (nursery) {
      for (Batch batch : batches) {
        if (batch.attached || batch.detached) {
          throw new MpiException(
              ErrorClass.ARG,
              "the children have been " + (batch.attached ? "attached" : "detached") + " already");
        }
      }
      for (Batch batch : batches) {
        batch.attached = true;
      }
    }
    KeeperLink.unite(launches, true);
    var _ = whenEnded().thenRun(this::reportEnd);
    return launches.getFirst().tether;
  }

  /** Leaves no process. */
  void killAndWait() {
    kill();
    whenEnded().exceptionally(_ -> null).join();
    nursery.dismissKeeper(true);
  }

  private CompletableFuture<Void> whenEnded() {
    CompletableFuture<?>[] endings = new CompletableFuture<?>[launches.size()];
    for (int i = 0; i < endings.length; i++) {
      endings[i] = launches.get(i).ending;
    }
    return CompletableFuture.allOf(endings);
  }

  private void reportEnd() {
    String reason = "";
    int status = 1;
    List<Integer> statuses = new ArrayList<>();
    StringBuilder errors = new StringBuilder();
    for (Launch launch : launches) {
      KeeperLink.Ending ending = launch.ending.join();
      statuses.addAll(ending.statuses());
      errors.append(ending.errors().isEmpty() ? "" : "\n" + ending.errors());
      if (reason.isEmpty() && !ending.reason().isEmpty()) {
        reason = ending.reason();
        status = ending.status();
      }
    }
    String what =
        reason.isEmpty()
            ? "the children exited with the statuses " + statuses
            : "among the children, " + reason;
    if (!launches.getFirst().tether.lost(status, what + errors) && !reason.isEmpty()) {
      System.err.print(KeeperLink.notice(reason));
    }
  }
}
