package cohort.internal.spawn;

import cohort.Comm;
import cohort.Command;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Recruitment;
import cohort.internal.job.launch.KeeperLink;
import cohort.internal.job.launch.Library;
import cohort.internal.job.launch.Order;
import cohort.internal.settings.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Launches this process's children, through a keeper that runs while there are some. Thread-safe.
 */
final class Nursery {
  /** A keeper with nothing to do stays this long, which spares a loop of spawns its start. */
  private static final long LINGER_MILLIS = 1_000;

  private final Dynamics dynamics;
  private final AtomicInteger launched = new AtomicInteger();
  private final Set<Batch> running = new HashSet<>();
  private @Nullable KeeperLink keeper;
  private @Nullable Library library;
  private boolean lingering;
  private long lastEnd;

  /** One launch. Its state is guarded by the nursery. */
  static final class Batch {
    final KeeperLink.Launch launch;
    final int asked;
    boolean attached;
    boolean detached;

    Batch(KeeperLink.Launch launch, int asked) {
      this.launch = launch;
      this.asked = asked;
    }
  }

  Nursery(Dynamics dynamics) {
    this.dynamics = dynamics;
  }

  Launches launch(@Nullable Command command) {
    Launches children = new Launches(this, List.of(start(plan(command, 0, Map.of()))));
    if (command != null && command.isDetached()) {
      children.detach();
    }
    return children;
  }

  /** Starts none unless all the commands are sound. */
  Launches launchAll(@Nullable List<Command> commands) {
    if (commands == null || commands.isEmpty()) {
      throw new MpiException(ErrorClass.ARG, "the root has no command");
    }
    List<Planned> plans = new ArrayList<>();
    int planned = 0;
    for (Command command : commands) {
      plans.add(plan(command, planned, Map.of()));
      planned += plans.getLast().order.plan().places().size();
      if (command.isDetached()) {
        throw new MpiException(ErrorClass.ARG, "a detached command cannot be spawned; launch it");
      }
    }
    List<Batch> batches = new ArrayList<>();
    for (Planned plan : plans) {
      batches.add(start(plan));
    }
    return new Launches(this, batches);
  }

  /** Has the launcher start them, so that they depend neither on this process nor on a keeper. */
  Recruitment recruit(Command command) {

    try {
      return dynamics
          .job
          .recruit(dynamics.kin, plan(command, 0, settingsAsVariables()).order.encode())
          .orElseThrow(
              () ->
                  new MpiException(
                      ErrorClass.UNSUPPORTED_OPERATION,
                      "only the ranks that Cohort's mpirun has started can have others replaced"));
    } catch (IOException e) {
      throw new UncheckedIOException("an order is written to memory", e);
    }
  }

  void awaitAttached() {
    List<Batch> awaited = new ArrayList<>();
    synchronized (this) {
      for (Batch batch : running) {
        if (batch.attached && !batch.detached) {
          awaited.add(batch);
        }
      }
    }
    for (Batch batch : awaited) {
      batch.launch.ending.handle((_, _) -> true).join();
    }
  }

  /** Ends the children that are neither detached nor disconnected. */
  void close() {
    dismissKeeper(false);
  }

  void dismissKeeper(boolean onlyIfIdle) {
    KeeperLink last;
    synchronized (this) {
      last = keeper;
      if (last == null || (onlyIfIdle && last.processes() > 0)) {
        return;
      }
      keeper = null;
      library = null;
      notifyAll();
    }
    try {
      last.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private record Planned(Order order, int asked) {}

  private Planned plan(@Nullable Command command, int planned, Map<String, String> variables) {
    if (command == null) {
      throw new MpiException(ErrorClass.ARG, "the command is null");
    }
    int taken = dynamics.job.size() + planned;
    Optional<Comm> parent = dynamics.parent();
    taken += parent.isPresent() ? parent.get().remoteSize() : 0;
    synchronized (this) {
      taken += keeper == null ? 0 : keeper.processes();
    }
    Engine engine = dynamics.engine;
    String host = engine.directory.card(engine.process).host();
    int neighbours = engine.directory.processesByHost(engine.process.job()).getOrDefault(host, 1);
    int universe = dynamics.job.universeSize();
    return new Planned(
        new Order(
            Plans.of(command, library(), universe, universe - taken).inheriting(variables),
            neighbours),
        command.copies());
  }

  private synchronized Batch start(Planned plan) {
    try {
      KeeperLink.Launch launch = keeper == null ? null : keeper.launch(plan.order);
      if (launch == null) {
        keeper = new KeeperLink(library(), settingsAsVariables(), launched);
        launch = keeper.launch(plan.order);
      }
      if (launch == null) {
        throw new IOException("the JVM that supervises them did not start");
      }
      Batch batch = new Batch(launch, plan.asked);
      running.add(batch);
      var _ = launch.ending.thenAccept(ending -> ended(batch, ending));
      return batch;
    } catch (IOException e) {
      throw new MpiException(ErrorClass.SPAWN, "cannot start the children: " + e.getMessage(), e);
    }
  }

  /** It is found anew for each keeper, since a build may have replaced the jars. */
  private synchronized Library library() {
    if (library == null) {
      library = ClassPaths.library();
    }
    return library;
  }

  /** Children get this process's settings, also those that were system properties. */
  private Map<String, String> settingsAsVariables() {
    Map<String, String> variables = new HashMap<>();
    for (Setting setting : Setting.values()) {
      String value = dynamics.engine.settings.text(setting);
      if (!value.equals(setting.fallback())) {
        variables.put(setting.variable(), value);
      }
    }
    return variables;
  }

  private void ended(Batch batch, KeeperLink.Ending ending) {
    dynamics.guests.forgetTheGone();
    synchronized (this) {
      running.remove(batch);
      if (!batch.attached && !ending.reason().isEmpty()) {
        System.err.print(KeeperLink.notice(ending.reason()));
      }
      lastEnd = System.nanoTime();
      if (running.isEmpty() && !lingering) {
        lingering = true;
        Dynamics.start("keeper", this::linger);
      }
    }
  }

  private void linger() {
    synchronized (this) {
      try {
        for (long left; keeper != null && (left = millisToLinger()) > 0; ) {
          wait(left);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      lingering = false;
    }
    dismissKeeper(true);
  }

  private long millisToLinger() {
    return LINGER_MILLIS - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastEnd);
  }
}
