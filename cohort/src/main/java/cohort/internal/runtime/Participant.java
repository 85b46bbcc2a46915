package cohort.internal.runtime;

import cohort.Session;
import cohort.internal.comm.Seat;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Members;
import cohort.internal.job.Job;
import cohort.internal.settings.Settings;
import cohort.internal.spawn.Dynamics;
import cohort.internal.tools.Lookout;
import cohort.internal.tools.Toolbox;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One process of a job, running, with the same number of ranks as each of the others. */
public final class Participant implements AutoCloseable {
  public final Engine engine;
  final Lookout lookout;
  private final @Nullable Toolbox toolbox;
  private final List<Seat> seats = new ArrayList<>();
  private final AtomicLong sessionsOpened = new AtomicLong();
  private final AtomicInteger openSessions = new AtomicInteger();
  private final Job job;
  private volatile @Nullable Dynamics dynamics;

  /** Collective over the job. */
  public Participant(Job job, Settings settings, int ranksPerProcess) {
    this.job = job;
    boolean survives = Survival.isWanted(settings);
    engine = Assembly.start(job, settings);
    List<EndpointId> ids = new ArrayList<>();
    for (int rank = 0; rank < job.size(); rank++) {
      ProcessId process = new ProcessId(engine.process.job(), rank);
      for (int index = 0; index < ranksPerProcess; index++) {
        ids.add(new EndpointId(process, index));
      }
    }
    Members everyone = new Members(ids);
    for (Endpoint endpoint : engine.start(ranksPerProcess)) {
      int rank = engine.process.rank() * ranksPerProcess + endpoint.id.index();
      seats.add(new Seat(endpoint, rank, everyone, job));
    }
    if (survives) {
      Survival.arrange(job, engine);
    }
    try {
      lookout = new Lookout(engine, job, ranksPerProcess);
      toolbox =
          settings.tools().isEmpty()
              ? null
              : new Toolbox(engine.endpoints().getFirst(), job, ranksPerProcess);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
    lookout.start();
  }

  /** Opens the next session of each of this process's ranks. */
  public List<Session> openSessions() {
    long serial = sessionsOpened.getAndIncrement();
    List<Session> sessions = new ArrayList<>();
    for (Seat seat : seats) {
      sessions.add(RankSession.withWorld(this, seat, serial, openSessions));
    }
    return sessions;
  }

  /** Opens a session of the first rank, which the other processes know nothing of. */
  RankSession openLocalSession() {
    return new RankSession(this, seats.getFirst(), openSessions);
  }

  /** A session of the rank with this index, as its user gets it: wrapped if a tool is on. */
  Session forUser(Session session, int index) {
    return toolbox == null ? session : toolbox.watch(session, index);
  }

  /** The rank will make no more calls. If a tool is on, this may wait for the other processes. */
  void finalized(int index, boolean exiting) {
    lookout.finalized(index);
    if (toolbox != null) {
      toolbox.finalized(index, exiting);
    }
  }

  boolean hasOpenSession() {
    return openSessions.get() > 0;
  }

  synchronized Dynamics dynamics() {
    if (dynamics == null) {
      dynamics =
          new Dynamics(engine, job, listening -> Networking.startLate(job, engine, listening));
      lookout.follow(dynamics);
    }
    return dynamics;
  }

  /** Empty unless the process has dealt with other jobs. */
  Optional<Dynamics> dynamicsInUse() {
    return Optional.ofNullable(dynamics);
  }

  @Override
  public void close() {
    dynamicsInUse().ifPresent(Dynamics::close);
    if (toolbox != null) {
      toolbox.close();
    }
    engine.close();
  }
}
