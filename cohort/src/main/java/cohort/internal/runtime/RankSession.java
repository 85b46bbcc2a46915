package cohort.internal.runtime;

import cohort.Session;
import cohort.internal.comm.Bridge;
import cohort.internal.comm.CommHandle;
import cohort.internal.comm.Seat;
import cohort.internal.comm.SessionHandle;
import cohort.internal.comm.Topology;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.spawn.Dynamics;
import cohort.internal.spawn.ServiceCalls;
import cohort.internal.tools.ToolCalls;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The class behind {@link Session}, which its process counts for as long as it is open. */
final class RankSession extends SessionHandle implements ServiceCalls, ToolCalls {
  private final Participant process;
  private final AtomicInteger openSessions;

  RankSession(Participant process, Seat seat, AtomicInteger openSessions) {
    super(seat);
    this.process = process;
    this.openSessions = openSessions;
    openSessions.incrementAndGet();
  }

  /** The serial number, the same on all ranks, keeps this world's messages from the others'. */
  static RankSession withWorld(
      Participant process, Seat seat, long serial, AtomicInteger openSessions) {
    RankSession session = new RankSession(process, seat, openSessions);
    session.presetWorld(serial);
    return session;
  }

  @Override
  public Session openSession() {
    return new RankSession(process, seat, openSessions);
  }

  @Override
  protected CommHandle wrap(Context context, @Nullable Topology topology) {
    return topology == null
        ? new Communicator(context, this, null)
        : Communicator.Shaped.of(context, this, topology);
  }

  @Override
  protected SessionHandle detached(Seat other) {
    return new RankSession(process, other, new AtomicInteger());
  }

  @Override
  protected void released() {
    openSessions.decrementAndGet();
  }

  @Override
  public Dynamics dynamics() {
    return process.dynamics();
  }

  @Override
  protected Claim connect(Bridge.Crossing crossing) {
    return dynamics().connect(crossing);
  }
}
