package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One process's endpoints, and what they have in common. Thread-safe. */
public final class Engine implements AutoCloseable {
  /** Ends the whole job. */
  public interface Aborter {
    void abort(int status, String reason);
  }

  public final ProcessId process;
  public final Directory directory;
  public final Settings settings;

  /** Whether the job runs under {@code --check}. */
  public final boolean checked;

  public final Waits waits = new Waits();
  public final Aborter aborter;

  /** Null until this process connects to another job. */
  public volatile Claim.@Nullable Source claims;

  final Background background;
  final Drivers drivers = new Drivers(this);
  public final Deaths deaths = new Deaths(this);

  private final int otherProcessesOnHost;
  private final Map<Class<?>, Resource> resources = new ConcurrentHashMap<>();

  /** Replaced, never changed, so that the background thread can read it without a lock. */
  private volatile List<Endpoint> endpoints = List.of();

  private boolean closed;
  private volatile List<Transport> transports;
  private volatile int guestsOnHost;
  private volatile boolean crowded;
  private volatile @Nullable String ending;

  /** Takes over the transports, of which the first that reaches a process is used for it. */
  public Engine(
      ProcessId process,
      Directory directory,
      List<Transport> transports,
      int processesOnHost,
      Settings settings,
      Aborter aborter) {
    this.process = process;
    this.directory = directory;
    this.transports = transports;
    this.settings = settings;
    checked = settings.flag(Setting.CHECK);
    this.aborter = aborter;
    background = new Background(this, settings.flag(Setting.NATIVE));
    otherProcessesOnHost = processesOnHost - 1;
  }

  /** Called once: makes the endpoints that the process starts with, which last as long as it. */
  public synchronized List<Endpoint> start(int count) {
    grow(count, false);
    crowded = otherProcessesOnHost + count > directory.card(process).cores();
    background.start();
    return endpoints;
  }

  /**
   * Endpoints that nothing holds, each under a name that is new, and held once for the caller. Idle
   * ones come first, with their links, so memory follows the most that were ever in use at once.
   * Whatever their last users left running goes on: it is on contexts that no new user shares.
   *
   * @throws MpiException if the process would have too many; nothing has changed then
   */
  public synchronized List<Endpoint> addEndpoints(int count) {
    if (closed) {
      throw EndpointLock.retiredError();
    }
    int inUse = endpointsInUse();
    if (count > EndpointId.SLOTS - inUse) {
      throw new MpiException(
          ErrorClass.ARG,
          "this process has %d endpoints in use and cannot add %d, since its limit is %d"
              .formatted(inUse, count, EndpointId.SLOTS));
    }
    List<Endpoint> added = new ArrayList<>(count);
    for (Endpoint endpoint : endpoints) {
      if (added.size() < count && endpoint.tryReuse()) {
        added.add(endpoint);
      }
    }
    added.addAll(grow(count - added.size(), true));
    added.forEach(Endpoint::drive);
    recount();
    return added;
  }

  private List<Endpoint> grow(int count, boolean reusable) {
    List<Endpoint> all = new ArrayList<>(endpoints);
    for (int i = 0; i < count; i++) {
      all.add(new Endpoint(this, new EndpointId(process, all.size()), transports, reusable));
    }
    endpoints = List.copyOf(all);
    drivers.changed();
    deaths.tellAll();
    return all.subList(all.size() - count, all.size());
  }

  /** Works out anew whether the host is crowded. */
  void recount() {
    int own = endpointsInUse();
    int onHost = otherProcessesOnHost == 0 ? own : transports.getFirst().countEndpointsOnHost(own);
    // With no way to ask, the best guess is that the others do as this one does.
    boolean now =
        (onHost > 0 ? onHost : own * (otherProcessesOnHost + 1)) + guestsOnHost
            > directory.card(process).cores();
    if (crowded != now) {
      crowded = now;
    }
  }

  private int endpointsInUse() {
    List<Endpoint> all = endpoints;
    int count = 0;
    for (int i = 0; i < all.size(); i++) {
      count += all.get(i).isHeld() ? 1 : 0;
    }
    return count;
  }

  /** What an upper layer keeps for the whole process. */
  public interface Resource {
    /** Called when the engine closes, once no thread can make progress. */
    void release();
  }

  /** This process's one resource of a class, which is made on first use. */
  public <R extends Resource> R resource(Class<R> type, Supplier<R> maker) {
    return type.cast(resources.computeIfAbsent(type, _ -> maker.get()));
  }

  /** The transports so far, in the order in which they are tried. */
  public List<Transport> transports() {
    return transports;
  }

  /** The one that is used for a process. */
  public Transport transportTo(ProcessId other) {
    return transports.get(route(other));
  }

  /** Takes over a transport that has started late. */
  public synchronized void add(Transport transport) {
    for (Endpoint endpoint : endpoints) {
      endpoint.attach(transport);
    }
    List<Transport> all = new ArrayList<>(transports);
    all.add(transport);
    transports = all;
  }

  /** This many processes of other jobs, on this host, are connected from now on. */
  public void makeRoomFor(int guests) {
    guestsOnHost = guests;
    for (Transport transport : transports) {
      transport.makeRoomFor(guests);
    }
    recount();
  }

  /**
   * Drops all but the card of a dead or disconnected process, unless a link to it still stands, and
   * says whether it has. Links stay while both ends live, so the two never disagree about one.
   */
  public boolean tryForget(ProcessId other) {
    Transport used =
        transports.getFirst().reaches(other) ? transports.getFirst() : transports.getLast();
    if (used.hasLost(other)) {
      for (Endpoint endpoint : endpoints) {
        endpoint.forget(other);
      }
      used.forget(other);
    } else if (used.isLinkedTo(other)) {
      return false;
    }
    for (Transport transport : transports) {
      if (!transport.equals(used)) {
        transport.forget(other);
      }
    }

    return true;
  }

  /** Makes every wait, now and later, throw for the given reason. */
  public void end(String reason) {
    ending = reason;
    for (Endpoint endpoint : endpoints) {
      endpoint.lock();
      try {
        endpoint.sleepers.wakeAll();
      } finally {
        endpoint.unlock();
      }
    }
  }

  /** This process's ranks have all finished, so from now on a peer may exit. */
  public void finish() {
    for (Transport transport : transports) {
      transport.finish();
    }
  }

  /** Every process has finished, and this one is about to exit. */
  public void leave() {
    for (Transport transport : transports) {
      transport.leave();
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      // An endpoint that was added from here on would never be retired.
      closed = true;
    }
    deaths.close();
    background.stop();
    for (Endpoint endpoint : endpoints) {
      endpoint.retire();
    }
    for (Transport transport : transports) {
      transport.close();
    }
    for (Resource resource : resources.values()) {
      resource.release();
    }
  }

  public List<Endpoint> endpoints() {
    return endpoints;
  }

  /** The endpoint with this address if it is one of this process's, and else null. */
  @Nullable Endpoint local(EndpointId address) {
    return address.process().equals(process) ? endpoints.get(address.index()) : null;
  }

  /** Whether this host had more endpoints in use than cores, at most a tick ago. */
  public boolean isCrowded() {
    return crowded;
  }

  /** Throws once the job has ended. */
  public void checkAlive() {
    String reason = ending;
    if (reason != null) {
      throw new MpiException(ErrorClass.PROC_ABORTED, "the job has ended: " + reason);
    }
  }

  /** The index of the transport for a process. */
  int route(ProcessId other) {
    for (int i = 0; i < transports.size(); i++) {
      if (transports.get(i).reaches(other)) {
        return i;
      }
    }
    throw new MpiException(
        ErrorClass.OTHER,
        "no transport joins process %d to process %d on %s"
            .formatted(process.rank(), other.rank(), directory.card(other).host()));
  }
}
