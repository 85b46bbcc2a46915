package cohort.internal.spawn;

import cohort.Comm;
import cohort.MpiException;
import cohort.internal.comm.Bridge;
import cohort.internal.comm.CommHandle;
import cohort.internal.comm.ContextIds;
import cohort.internal.comm.SessionHandle;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.job.Job;
import cohort.internal.job.Kin;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.tcp.Listening;
import cohort.internal.transport.tcp.TcpTransport;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One process's dealings with other jobs. A process that has none never makes it. Thread-safe. */
public final class Dynamics {
  /** Implemented by sessions. */
  public interface Owner {
    Dynamics dynamics();
  }

  /** Starts TCP in a process that began without it. */
  public interface Network {
    TcpTransport start(Listening listening) throws IOException;
  }

  /** The call in which a spawned job connects to its parents. */
  static final String MEETING_PARENTS = "init";

  final Engine engine;
  final Job job;
  final Kin kin;
  final Network network;
  final Guests guests;
  final Bonds bonds;
  final Nursery nursery;
  final Ports ports;
  final NameService names;

  /** The calls that wait, as a root, for a job that is not connected yet. */
  final AtomicInteger courtships = new AtomicInteger();

  private volatile @Nullable CommHandle parent;

  public Dynamics(Engine engine, Job job, Network network) {
    this.engine = engine;
    this.job = job;
    this.network = network;
    kin = job.kin(engine.process.job());
    guests = new Guests(engine, kin);
    engine.deaths.listen(guests::mourn);
    bonds = new Bonds();
    nursery = new Nursery(this);
    ports = new Ports(engine);
    names = new NameService(engine.settings);
    engine.claims = bonds;
  }

  /** Collective over a spawned job, with its parents. The world's messages are left alone. */
  public void meetParent(SessionHandle session) {
    Context world = session.context();
    Context side = world.withId(ContextIds.of(engine.process.job(), "parent"));
    CommHandle met =
        Approach.to(job::tetherToParent).bridge(session.self(), side, MEETING_PARENTS, 0);
    met.setName("MPI_COMM_PARENT");
    parent = met;
    side.free();
  }

  /** Whether this process's own launcher reports the other's death, and waits for its end. */
  boolean isKin(ProcessId process) {
    return kin.includes(process.job());
  }

  Optional<Comm> parent() {
    CommHandle met = parent;
    return met == null || met.context().isFreed() ? Optional.empty() : Optional.of(met);
  }

  /** See {@link SessionHandle#connect}. */
  public Claim connect(Bridge.Crossing crossing) {
    MpiException setback = crossing.setback();
    if (setback != null && crossing.trade() instanceof Approach) {
      // The other leader hears of it from the tether, which is cut.
      throw setback;
    }
    return new Introductions(this, crossing).bind();
  }

  /** The processes of other jobs that this one is connected to, or is parting from. */
  public Set<ProcessId> guests() {
    return guests.bonded();
  }

  /** Whether a job that is not connected yet could set this process moving. */
  public boolean awaitsStrangers() {
    return courtships.get() > 0;
  }

  /** Starts to disconnect from every job, whatever communicators are left. */
  public void beginParting() {
    ports.closeAll();
    names.unpublishAll();
    bonds.partAll();
  }

  /** Returns once every connected job has finished with this one. */
  public void awaitParting() {
    bonds.awaitAll();
  }

  /** Waits for the children that were attached, and are not detached, so that all is printed. */
  public void awaitChildren() {
    nursery.awaitAttached();
  }

  /** Lets go of everything. Jobs that are still connected take that for this one's death. */
  public void close() {
    bonds.cutAll();
    ports.closeAll();
    names.unpublishAll();
    nursery.close();
    guests.close();
  }

  static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, "cohort-" + name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
