package cohort.internal.tools;

import cohort.Collectives;
import cohort.MpiException;
import cohort.Session;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Members;
import cohort.internal.job.Job;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** The tools that one process was asked to run. Without any, this class is not even loaded. */
public final class Toolbox {
  /** The entry of a process's card that names its tools. */
  public static final String ON_CARD = "tools";

  private final Endpoint endpoint;
  private final int processes;
  private final List<Tool> tools = new ArrayList<>();
  private final List<Interceptor> interceptors = new ArrayList<>();
  private final AtomicInteger running;

  /** The endpoint is that of the process's first rank. */
  public Toolbox(Endpoint endpoint, Job job, int ranks) {
    this.endpoint = endpoint;
    processes = job.size();
    running = new AtomicInteger(ranks);
    Engine engine = endpoint.engine;
    Settings settings = engine.settings;
    for (int other = 0; other < processes; other++) {
      if (!settings
          .tools()
          .equals(engine.directory.card(process(other)).addresses().get(ON_CARD))) {
        throw new IllegalArgumentException(
            "process %d was asked for %s, but process %d was not asked for the same; give the option to mpirun"
                .formatted(job.rank(), settings.tools(), other));
      }
    }
    int first = job.rank() * ranks;
    if (settings.flag(Setting.PROFILE)) {
      tools.add(new Profile());
    }
    if (!settings.text(Setting.TRACE).isEmpty()) {
      // A spawned job inherits the setting, and must not overwrite its parents' file.
      String suffix = job.hasParent() ? "." + Long.toHexString(engine.process.job()) + ".json" : "";
      tools.add(
          Trace.start(Path.of(settings.text(Setting.TRACE) + suffix), first, ranks, processes));
    }
    if (settings.flag(Setting.CHECK)) {
      tools.add(new Checker(engine, Numbering.of(engine, job, ranks)));
    }
    for (int index = 0; index < ranks; index++) {
      interceptors.add(new Interceptor(first + index, tools));
    }
  }

  private ProcessId process(int rank) {
    return new ProcessId(endpoint.engine.process.job(), rank);
  }

  /** What to give the user in place of a session of this process's rank with the given index. */
  public Session watch(Session session, int index) {
    return (Session) Objects.requireNonNull(interceptors.get(index).wrap(session));
  }

  /** The process's last rank to finalize waits here for the other processes. */
  public void finalized(int index, boolean exiting) {
    interceptors.get(index).measure(false);
    if (running.decrementAndGet() > 0) {
      return;
    }
    List<EndpointId> firsts = new ArrayList<>();
    for (int rank = 0; rank < processes; rank++) {
      firsts.add(new EndpointId(process(rank), 0));
    }
    Members members = new Members(firsts);
    int rank = endpoint.engine.process.rank();
    Collectives all =
        CollectiveCalls.on(new Context(endpoint, Mailbox.DEBRIEFING, rank, members, members));
    for (Tool tool : tools) {
      try {
        tool.conclude(new Debriefing(all, rank == 0, exiting));
      } catch (IOException | MpiException e) {
        // If the job has failed meanwhile, that is all there is to say.
        endpoint.engine.checkAlive();
        System.err.println("cohort: cannot finish the " + tool + ": " + e);
      }
    }
  }

  public void close() {
    tools.forEach(Tool::close);
  }
}
