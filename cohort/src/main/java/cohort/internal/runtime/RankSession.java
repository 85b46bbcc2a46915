package cohort.internal.runtime;

import cohort.Comm;
import cohort.Session;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** One endpoint's {@link Session}. */
final class RankSession implements Session {
  private final Communicator world;
  private final Communicator self;
  private final AtomicInteger openSessions;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** The serial number, the same on all ranks, keeps this session's messages from the others'. */
  RankSession(
      Endpoint endpoint, int rank, Members everyone, long serial, AtomicInteger openSessions) {
    long id = Context.mix(endpoint.id.process().job(), serial);
    Members alone = new Members(List.of(endpoint.id));
    world = new Communicator(new Context(endpoint, id, rank, everyone, everyone));
    self = new Communicator(new Context(endpoint, Context.mix(~id, rank), 0, alone, alone));
    this.openSessions = openSessions;
    openSessions.incrementAndGet();
  }

  @Override
  public Comm world() {
    return world;
  }

  @Override
  public Comm self() {
    return self;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      self.close();
      world.close();
      openSessions.decrementAndGet();
    }
  }
}
